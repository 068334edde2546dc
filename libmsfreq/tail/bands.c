#include "tail/bands.h"

#include "base/memory.h"
#include "domain/rounding.h"

#include <float.h>
#include <math.h>

/* A band closes once it holds this share of the number of items above it. */
static constexpr double BAND_SHARE = 0.05;

typedef struct span {
    double low, high;
} span;

/* Where classes start as single counts, each count stands for a half on either side. */
static span span_of_class(const msf_kind *kind, uint64_t first)
{
    const double shift = !kind->real && kind->edges[1] == kind->edges[0] + 1 ? 0.5 : 0;
    const double end = msf_key_value(kind->real, msf_class_end(kind, first) + 1);
    return (span){msf_key_value(kind->real, first) - shift, fmin(end - shift, DBL_MAX)};
}

/* The values that would have been recorded as that of a row. Spans do not overlap. */
static span span_of(msf_table table, msf_rounding rounding, size_t row)
{
    if (table.kind->classes)
        return span_of_class(table.kind, table.degrees[row]);
    const double value = msf_table_value(table, row);
    double step = MSF_MIN(msf_rounding_step(rounding, value), value);
    if (step > 0 && row > 0)
        step = fmin(step, value - msf_table_value(table, row - 1));
    if (step > 0 && row + 1 < table.rows)
        step = fmin(step, msf_table_value(table, row + 1) - value);
    return (span){value - step / 2, fmin(value + step / 2, DBL_MAX)};
}

static double log_ratio(double high, double low)
{
    return high > low ? log1p((high - low) / low) : 0;
}

/* An average one of `count` items that lie across a `width` of logarithms, below `above` others.
 * They follow the power law that joins the ranks at its two edges. Above the largest, the rank is
 * taken as 1. */
static msf_excess spread_item(double width, uint64_t count, uint64_t above)
{
    /* Gauss's three-point rule. */
    static const double PLACES[3] = {0.1127016653792583, 0.5, 0.8872983346207417},
                        WEIGHTS[3] = {5, 8, 5};
    msf_excess sums = {}, mean = {};
    if (width == 0)
        return (msf_excess){{1}};
    const double fall = log1p((double)count / (double)MSF_MAX(above, 1));
    for (size_t i = 0; i < 3; i++) {
        const double z = width * PLACES[i];
        msf_excess_add(&sums, &(msf_excess){{1, z, z * z, z * z * z}},
                       WEIGHTS[i] * exp(-fall * PLACES[i]));
    }
    msf_excess_add(&mean, &sums, 1 / sums.sum[0]);
    return mean;
}

/* Extends a band down over a row. Until the band is closed, `one_item` holds its totals. */
static void add_row(msf_band *band, span values, uint64_t count, uint64_t above, double threshold)
{
    const double width = log_ratio(values.high, values.low);
    const msf_excess item = spread_item(width, count, above);
    band->width += band->gap + width;
    band->gap = log_ratio(values.low, threshold);
    band->threshold = threshold;
    band->grain = width;
    msf_excess_lower(&band->one_item, width);
    msf_excess_add(&band->one_item, &item, (double)count);
    msf_excess_lower(&band->one_item, band->gap);
}

static void close_band(msf_bands *bands, const msf_band *band, uint64_t count)
{
    msf_band *closed = &bands->at[bands->length];
    *closed = (msf_band){band->threshold, band->width, band->gap, band->grain, {{0}}};
    msf_excess_add(&closed->one_item, &band->one_item, 1 / (double)count);
    closed->one_item.sum[0] = 1;
    bands->counts[bands->length++] = count;
}

static msfreq_status start(msf_bands *bands, size_t most, msfreq_error *error)
{
    *bands = (msf_bands){0, msf_allocate(most, sizeof *bands->at),
                         msf_allocate(most, sizeof *bands->counts)};
    return bands->at && bands->counts ? MSFREQ_OK : MSF_NO_MEMORY(error);
}

msfreq_status msf_bands_of(msf_table table, msf_bands *bands, msfreq_error *error)
{
    const size_t most = 3 + (size_t)(log1p((double)msf_table_items(table)) / log1p(BAND_SHARE));
    MSF_TRY(start(bands, most, error));
    if (table.rows == 0)
        return MSFREQ_OK;
    const msf_rounding rounding = msf_find_rounding(table);
    msf_band band = {};
    uint64_t above = 0, count = 0;
    span next = span_of(table, rounding, table.rows - 1);
    for (size_t row = table.rows; row-- > 0;) {
        const span values = next;
        next = row ? span_of(table, rounding, row - 1) : (span){values.low, values.low};
        add_row(&band, values, table.counts[row], above + count, next.high);
        count += table.counts[row];
        if (row == 0 || (double)count >= BAND_SHARE * (double)above) {
            close_band(bands, &band, count);
            above += count;
            count = 0;
            band = (msf_band){};
        }
    }
    return MSFREQ_OK;
}

msfreq_status msf_bands_of_largest(msf_table table, uint64_t items, msf_bands *bands,
                                   msfreq_error *error)
{
    MSF_TRY(start(bands, MSF_MIN(table.rows, items), error));
    for (size_t row = table.rows - 1; items > 0; row--) {
        const double value = msf_table_value(table, row);
        const uint64_t count = MSF_MIN(table.counts[row], items);
        msf_band band = {};
        add_row(&band, (span){value, value}, count, 0,
                count < table.counts[row] ? value : msf_table_value(table, row - 1));
        close_band(bands, &band, count);
        items -= count;
    }
    return MSFREQ_OK;
}

void msf_bands_release(msf_bands *bands)
{
    free(bands->at);
    free(bands->counts);
}
