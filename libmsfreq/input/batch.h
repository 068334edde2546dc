/* Parsed rows, column by column, and whatever consumes them. */
#ifndef MSF_BATCH_H
#define MSF_BATCH_H

#include "data/count/key.h"
#include "input/kernel.h"

enum {
    MSF_BATCH_ROWS = MSF_CHUNK_BYTES / 2 + 1
};

/* It lasts, with its long keys, until the consumer returns. The batches of one block come in order
 * from one worker, so `block` is all that is needed to restore the order of the input. */
typedef struct msf_batch {
    size_t block, rows;
    msf_column columns[MSF_ROLES]; /* all NULL for a role that has no column */
} msf_batch;

typedef struct msf_consumer {
    /* No two calls with the same `worker` run at once. */
    msfreq_status (*take)(void *context, uint32_t worker, const msf_batch *batch,
                          msfreq_error *error);
    void *context;
} msf_consumer;

/* The kernel that the reader's settings ask for. */
static inline const msf_kernel *msf_reader_kernel(const msfreq_reader *reader)
{
    return reader->portable ? &msf_portable_kernel : msf_fastest_kernel();
}

#endif
