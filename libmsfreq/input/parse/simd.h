/* The loops that touch every byte or every row. Text is padded, and taken 64 bytes at a time. */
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

/* What some links show about whether each of them is also listed the other way round. */
typedef struct msf_balance {
    uint64_t imbalance; /* a sum of hashes, in which a link and its reverse cancel */
    bool rises, falls;  /* some source is less than its target, or more; for ids below 2^63 */
} msf_balance;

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

    /* Whether the text has "total" anywhere, or the word "sum", in any letter case. */
    bool (*mentions_total)(const char *text, size_t length);

    /* Adds up integers, modulo 2^64. */
    uint64_t (*sum)(const uint64_t *integers, size_t length);

    /* Adds `length` links to the balance. */
    void (*weigh_links)(const uint64_t *sources, const uint64_t *targets, size_t length,
                        msf_balance *balance);
} msf_simd;

extern const msf_simd msf_portable_simd;

/* The fastest that this processor can run. */
const msf_simd *msf_fastest_simd(void);

#endif
