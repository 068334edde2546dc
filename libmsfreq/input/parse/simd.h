/* The loops that touch every byte. They work on padded text, 64 bytes at a time. */
#ifndef MSF_SIMD_H
#define MSF_SIMD_H

#include "input/parse/dialect.h"

enum {
    MSF_CHUNK_BYTES = 1 << 13,                 /* what is worked on at once, within the L1 cache */
    MSF_CHUNK_POSITIONS = MSF_CHUNK_BYTES + 32 /* room for the positions found in a chunk */
};

typedef struct msf_outline {
    size_t fields, rows;
    size_t crlf_rows;
    uint32_t lines;
    bool has_escapes;
} msf_outline;

/* One column of an outlined chunk. Field i runs from ends[i * stride - 1] + gap to
 * ends[i * stride]. */
typedef struct msf_strided {
    const char *text;
    const uint32_t *ends;
    size_t stride, rows;
    uint32_t gap;
} msf_strided;

static inline msf_slice msf_strided_field(const msf_strided *column, size_t row)
{
    const uint32_t *end = column->ends + row * column->stride;
    uint32_t start = end[-1] + column->gap;
    return (msf_slice){column->text + start, end[0] - start};
}

typedef struct msf_simd {
    /* Finds where the fields of whole rows end, and lists those places in a chunk unless `ends` is
     * NULL. A run of blanks that is one delimiter ends one field. Returns false for text that needs
     * msf_split_row: a possible comment, an unusual quote, a byte-order mark or a NUL. */
    bool (*outline)(const msf_dialect *dialect, const char *text, size_t length, uint32_t *ends,
                    msf_outline *outline);

    /* Reads fields until one is not a plain integer, and returns how many were. */
    size_t (*integers)(const msf_strided *column, uint64_t *integers);

    /* Reads fields from `row` on until one is not a plain real number, and returns its row. */
    size_t (*reals)(const msf_strided *column, size_t row, char decimal_mark, double *reals);

    /* Lowers the case of ASCII letters, and lists the start and the end of each run of letters,
     * digits and non-ASCII bytes. The text ends with some other byte. Returns the runs. */
    size_t (*word_runs)(char *text, size_t length, uint32_t *bounds);
} msf_simd;

extern const msf_simd msf_portable_simd;

/* The fastest that this processor can run. */
const msf_simd *msf_fastest_simd(void);

#endif
