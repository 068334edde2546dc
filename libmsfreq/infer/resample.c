#include "infer/resample.h"

enum {
    FULL_ROW = 12
};

msfreq_status msf_resampler_start(msf_resampler *resampler, msf_table table, msfreq_error *error)
{
    size_t full = 0, pooled = 0;
    for (size_t row = 0; row < table.rows; row++) {
        full += table.counts[row] >= FULL_ROW;
        pooled += table.counts[row] >= FULL_ROW ? 0 : table.counts[row];
    }
    *resampler = (msf_resampler){table, msf_allocate(full, sizeof(msf_chance)),
                                 msf_allocate(pooled, sizeof(size_t)), pooled};
    if (!resampler->chances || !resampler->pool)
        return MSF_NO_MEMORY(error);
    uint64_t left = msf_table_items(table);
    msf_chance *chance = resampler->chances;
    size_t *item = resampler->pool;
    for (size_t row = 0; row < table.rows; row++) {
        const uint64_t count = table.counts[row];
        if (count >= FULL_ROW) {
            left -= count;
            *chance++ = msf_chance_of((double)count, (double)left);
        } else {
            for (uint64_t i = 0; i < count; i++)
                *item++ = row;
        }
    }
    return MSFREQ_OK;
}

void msf_resampler_release(msf_resampler *resampler)
{
    free(resampler->chances);
    free(resampler->pool);
}

msfreq_status msf_resample(const msf_resampler *resampler, msf_random *random, uint64_t items,
                           msf_rows *rows, msfreq_error *error)
{
    const msf_table table = resampler->table;
    if (!msf_rows_make_room(rows, table.rows + 1))
        return MSF_NO_MEMORY(error);
    uint64_t *counts = rows->counts + rows->length;
    const msf_chance *chance = resampler->chances;
    for (size_t row = 0; row < table.rows; row++) {
        counts[row] = table.counts[row] >= FULL_ROW ? msf_binomial(random, items, chance++) : 0;
        items -= counts[row];
    }
    for (; items > 0; items--)
        counts[resampler->pool[msf_random_below(random, resampler->pooled)]]++;
    for (size_t row = 0; row < table.rows; row++)
        msf_rows_append(rows, table.degrees[row], counts[row]);
    return MSFREQ_OK;
}
