/* Parsed rows, column by column, and whatever consumes them. */
#ifndef MSF_BATCH_H
#define MSF_BATCH_H

#include "data/count/key.h"
#include "input/parse/simd.h"

enum {
    MSF_BATCH_ROWS = MSF_CHUNK_BYTES / 2 + 1
};

/* What some rows showed about the guesses that their layout makes. */
typedef struct msf_evidence {
    uint64_t words[MSF_ROLES]; /* keys that are not numbers, among numeric ids */
    uint64_t respelled;        /* ids such as 7.0 */
    uint64_t rounded;          /* those of them that have lost digits, such as 1.23457E+11 */
    uint64_t negative;         /* ids, other than a target of -1 */
    uint64_t fractions;        /* among the values */
} msf_evidence;

/* It lasts, with its long keys, until the consumer returns. The batches of one block come in order
 * from one worker, so `block` is all that is needed to restore the order of the input. */
typedef struct msf_batch {
    size_t block, rows;
    msf_column columns[MSF_ROLES];  /* all NULL for a role that has no column */
    const double *reals[MSF_ROLES]; /* where not NULL, these replace the role's integers */
    const msf_key *lone_nodes;      /* nodes that are listed with no link, apart from the rows */
    size_t lone_count;
    msf_evidence evidence;
} msf_batch;

/* A number of either kind. */
static inline double msf_batch_number(const msf_batch *batch, msf_role role, size_t row)
{
    return batch->reals[role] ? batch->reals[role][row]
                              : (double)batch->columns[role].integers[row];
}

/* The arrays behind the batch that one worker fills. */
typedef struct msf_row_buffer {
    msf_batch batch;
    uint64_t integers[MSF_ROLES][MSF_BATCH_ROWS];
    double reals[MSF_ROLES][MSF_BATCH_ROWS];
    msf_key keys[MSF_ROLES][MSF_BATCH_ROWS], lone_nodes[MSF_BATCH_ROWS];
    char
        unescaped[MSF_CHUNK_BYTES + MSF_KEY_PADDING]; /* the text of keys that had doubled quotes */
    uint32_t ends[1 + MSF_CHUNK_POSITIONS];
} msf_row_buffer;

typedef struct msf_consumer {
    /* No two calls with the same `worker` run at once. */
    msfreq_status (*take)(void *context, uint32_t worker, const msf_batch *batch,
                          msfreq_error *error);
    void *context;
} msf_consumer;

/* The SIMD routines that the reader's settings ask for. */
static inline const msf_simd *msf_reader_simd(const msfreq_reader *reader)
{
    return reader->portable ? &msf_portable_simd : msf_fastest_simd();
}

#endif
