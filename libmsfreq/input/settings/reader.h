/* The reader's settings. */
#ifndef MSF_READER_H
#define MSF_READER_H

#include "base/progress.h"

enum {
    MSF_NAME_BYTES = 256
};

/* What a column is read for. */
typedef enum msf_role {
    MSF_COLUMN,
    MSF_WEIGHT,
    MSF_FROM,
    MSF_TO,
    MSF_TIME,
    MSF_ROLES
} msf_role;

/* Delimiters that are not one character, which stands for itself. */
enum {
    MSF_DELIMITER_AUTO = 0,
    MSF_DELIMITER_BLANKS = ' ',
    MSF_DELIMITER_NONE = '\n',
    MSF_DELIMITER_COLONS = 256,
    MSF_DELIMITER_COUNTED,   /* `uniq -c`: a count, a blank, and the rest of the line */
    MSF_DELIMITER_LAST_BLANK /* a label that may hold blanks, and then a count */
};

struct msfreq_reader {
    msfreq_format format;
    char columns[MSF_ROLES][MSF_NAME_BYTES]; /* "" where none was chosen */
    msfreq_degree degree;
    msfreq_graph graph;
    msfreq_header header;
    bool drop_loops, unique, literal, real, keep_totals;
    char encoding[MSF_NAME_BYTES];
    bool ignores_time;                        /* the time was set to "none" */
    bool forgets_times;                       /* keep_times was set to 0 */
    bool reads_events, reads_list, is_joined; /* set in a copy, for one call */
    double unit;
    int delimiter;
    char decimal;
    uint64_t skip, memory_limit;
    uint32_t threads;
    msf_progress progress;

    /* These change no result, and tests vary them to show it. */
    size_t block_bytes;
    bool portable, without_simd;
};

#endif
