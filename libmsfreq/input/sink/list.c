#include "input/sink/list.h"

#include <inttypes.h>

static msfreq_status take_batch(void *context, uint32_t, const msf_batch *batch,
                                msfreq_error *error)
{
    msf_list *list = context;
    const uint64_t *positions = batch->columns[MSF_COLUMN].integers;
    for (size_t i = 0; positions && i < batch->rows; i++)
        if (positions[i] != list->length + i + 1)
            return MSF_FAIL(error, MSFREQ_ERROR_PARSE,
                            "the first column must count up from 1, but has %" PRIu64
                            " for %" PRIu64,
                            positions[i], list->length + i + 1);
    list->length += batch->rows;
    if (batch->rows && list->take(list->context, batch->reals[MSF_WEIGHT], batch->rows) != 0)
        return MSF_FAIL(error, MSFREQ_ERROR_CANCELLED, "cancelled");
    return MSFREQ_OK;
}

msf_consumer msf_list_consumer(msf_list *list)
{
    return (msf_consumer){take_batch, list};
}
