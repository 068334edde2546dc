#include "input/sink/mirror.h"

#include "base/memory.h"

enum {
    ROWS_AT_ONCE = 256
};

static msfreq_status take_batch(void *context, uint32_t worker, const msf_batch *batch,
                                msfreq_error *error)
{
    const msf_consumer *next = context;
    const msf_column *columns = batch->columns;
    MSF_TRY(next->take(next->context, worker, batch, error));
    for (size_t first = 0; first < batch->rows; first += ROWS_AT_ONCE) {
        msf_key from[ROWS_AT_ONCE], to[ROWS_AT_ONCE];
        uint64_t numbers[MSF_ROLES][ROWS_AT_ONCE];
        msf_batch mirrored = {.block = batch->block,
                              .columns = {[MSF_FROM].keys = from, [MSF_TO].keys = to}};
        for (size_t i = first; i < MSF_MIN(first + ROWS_AT_ONCE, batch->rows); i++) {
            const size_t row = mirrored.rows;
            from[row] = msf_column_key(columns[MSF_TO], i);
            to[row] = msf_column_key(columns[MSF_FROM], i);
            for (size_t role = 0; role < MSF_ROLES; role++)
                if (columns[role].integers && !mirrored.columns[role].keys) {
                    numbers[role][row] = columns[role].integers[i];
                    mirrored.columns[role].integers = numbers[role];
                }
            mirrored.rows += !msf_same_key(from[row], to[row]);
        }
        MSF_TRY(next->take(next->context, worker, &mirrored, error));
    }
    return MSFREQ_OK;
}

msf_consumer msf_mirror_consumer(msf_consumer *next)
{
    return (msf_consumer){take_batch, next};
}
