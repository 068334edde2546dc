#include "infer/resample.h"

enum {
    FULL_ROW = 12,
    BLOCK_BITS = 12,
    BLOCK = 1 << BLOCK_BITS /* items of the pool whose counts stay in the cache */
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

static void draw_from_block(const size_t *block, msf_random *random, uint64_t items,
                            uint64_t *counts)
{
    while (items > 0) {
        uint64_t bits = msf_random_bits(random);
        for (int i = 0; i < 64 / BLOCK_BITS && items > 0; i++, items--, bits >>= BLOCK_BITS)
            counts[block[bits % BLOCK]]++;
    }
}

/* Draws at random from a large pool would each wait for memory, so they are first split among its
 * blocks. */
static void draw_from_pool(const msf_resampler *resampler, msf_random *random, uint64_t items,
                           uint64_t *counts)
{
    const size_t *pool = resampler->pool;
    size_t left = resampler->pooled;
    for (; left > BLOCK; pool += BLOCK, left -= BLOCK) {
        const msf_chance chance = msf_chance_of(BLOCK, (double)(left - BLOCK));
        const uint64_t inside = msf_binomial(random, items, &chance);
        draw_from_block(pool, random, inside, counts);
        items -= inside;
    }
    for (; items > 0; items--)
        counts[pool[msf_random_below(random, left)]]++;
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
    draw_from_pool(resampler, random, items, counts);
    msf_rows filled = *rows; /* a copy whose length can stay in a register */
    for (size_t row = 0; row < table.rows; row++)
        msf_rows_append(&filled, table.degrees[row], counts[row]);
    *rows = filled;
    return MSFREQ_OK;
}
