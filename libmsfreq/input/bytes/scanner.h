/* Cuts an input into blocks of whole rows, and has them parsed on several threads. */
#ifndef MSF_SCANNER_H
#define MSF_SCANNER_H

#include "base/progress.h"
#include "data/count/key.h"
#include "input/bytes/stream.h"

enum {
    MSF_LONGEST_ROW = 1 << 26,
    MSF_PADDING = 128 /* bytes that can be read past the end of any text from the scanner */
};

typedef struct msf_buffer {
    char *bytes;
    size_t length, capacity;
} msf_buffer;

typedef struct msf_scanner {
    const char *name;
    msf_stream *stream;
    bool ended;
    msf_buffer ahead; /* read from the stream, and from `taken` on not yet in a block */
    size_t taken;
    uint64_t lines_dropped;
    uint32_t *block_lines; /* so that a place in a block can be given its line number */
    size_t blocks, block_capacity;
} msf_scanner;

typedef struct msf_block {
    char *text; /* the parser may change it */
    size_t length;
    size_t number;     /* from 0, in the order of the input */
    uint32_t lines;    /* the parser counts those that it has finished */
    bool row_at_fault; /* the parser's failure lies in the line after those */
} msf_block;

typedef struct msf_scan {
    /* The length of the whole rows at the start of `text`, which may be 0. */
    size_t (*cut)(const void *context, const char *text, size_t length);
    /* No two calls with the same `worker` run at once. A failure names no file or line. */
    msfreq_status (*parse)(void *context, uint32_t worker, msf_block *block, msfreq_error *error);
    void *context;
    bool counts_lines;
} msf_scan;

typedef struct msf_pace {
    uint32_t workers;
    size_t block_bytes;
    const msf_progress *progress;
    uint64_t bytes_before, bytes_in_all; /* of the inputs that are read together */
} msf_pace;

/* Failures here and below name the input. Close the scanner even if this fails. */
msfreq_status msf_scanner_open(msf_scanner *scanner, const msf_input *input, const char *encoding,
                               msfreq_error *error);

/* Lends the whole lines among the next `bytes` bytes, and says whether they are all that is left.
 * The last line of an input is given a line end. */
msfreq_status msf_scanner_peek(msf_scanner *scanner, size_t bytes, msf_slice *text, bool *is_all,
                               msfreq_error *error);

/* Passes over text that was lent. */
void msf_scanner_drop(msf_scanner *scanner, size_t bytes, uint64_t lines);

/* Parses the rest. The failure reported is the first in the input, at any number of workers. */
msfreq_status msf_scanner_run(msf_scanner *scanner, const msf_scan *scan, const msf_pace *pace,
                              msfreq_error *error);

/* The number, from 1, of the line that has `lines` before it in a block that was parsed. */
uint64_t msf_scanner_line(const msf_scanner *scanner, size_t block, uint32_t lines);

void msf_scanner_close(msf_scanner *scanner);

/* The length of the whole lines at the start of `text`. */
size_t msf_whole_lines(const char *text, size_t length);

/* Gives a failure that has no place the name of its input, and `line` unless that is 0. */
msfreq_status msf_locate(msfreq_status status, const char *name, uint64_t line,
                         msfreq_error *error);

/* The failures that more than one stage of reading can meet. */
msfreq_status msf_row_too_long(msfreq_error *error);
msfreq_status msf_not_text(msfreq_error *error);

#endif
