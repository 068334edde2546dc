#include "base/memory.h"
#include "data/bins.h"

#include <math.h>

enum {
    WANTED_BINS = 10
};

static constexpr double SMALLEST_RATIO = 1.001;
static constexpr double SLIVER = 0.1;

msfreq_binner *msfreq_binner_new(void)
{
    msfreq_binner *binner = malloc(sizeof *binner);
    if (binner)
        *binner = MSF_DEFAULT_BINNER;
    return binner;
}

msfreq_binner *msfreq_binner_copy(const msfreq_binner *binner)
{
    msfreq_binner *copy = binner ? malloc(sizeof *copy) : nullptr;
    if (copy)
        *copy = *binner;
    return copy;
}

void msfreq_binner_free(msfreq_binner *binner)
{
    free(binner);
}

msfreq_status msfreq_binner_set_rule(msfreq_binner *binner, msfreq_bin_rule rule,
                                     msfreq_error *error)
{
    MSF_REQUIRE_POINTER(binner);
    MSF_REQUIRE((unsigned)rule <= MSFREQ_BINS_PAPER, "there is no binning rule %d", (int)rule);
    binner->rule = rule;
    return MSFREQ_OK;
}

msfreq_status msfreq_binner_set_ratio(msfreq_binner *binner, double ratio, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(binner);
    MSF_REQUIRE(ratio > 1 && ratio <= 0x1p64,
                "the bin ratio tau must be above 1 and at most 2^64, not %g", ratio);
    if (ratio < SMALLEST_RATIO)
        return MSF_FAIL(error, MSFREQ_ERROR_LIMIT,
                        "a bin ratio tau of %.15g is below the limit of %g", ratio, SMALLEST_RATIO);
    binner->ratio = ratio;
    return MSFREQ_OK;
}

msfreq_status msfreq_binner_set_min_items(msfreq_binner *binner, uint64_t items,
                                          msfreq_error *error)
{
    MSF_REQUIRE_POINTER(binner);
    MSF_REQUIRE(items >= 1, "a bin must hold at least 1 item");
    binner->min_items = items;
    return MSFREQ_OK;
}

/* The last whole degree below a real edge. */
static uint64_t last_below(double edge)
{
    return edge < 0x1p64 ? (uint64_t)ceil(edge) - 1 : UINT64_MAX;
}

/* Cuts the data's range at the powers of τ, keeping each piece that holds a whole degree. */
static void cut_bins(const msfreq_binner *binner, msf_table table, double power, msfreq_bins *bins)
{
    const uint64_t largest = table.degrees[table.rows - 1];
    uint64_t first = table.degrees[0], above = msf_table_items(table);
    double upper = pow(binner->ratio, power);
    while (table.rows > 0) {
        const double lower = upper;
        upper = pow(binner->ratio, ++power);
        const uint64_t last = MSF_MIN(last_below(upper), largest);
        if (last < first)
            continue;
        const double degrees = (double)(last - first) + 1;
        msf_bin *bin = &bins->at[bins->length++];
        *bin = binner->rule == MSFREQ_BINS_PAPER
                   ? (msf_bin){.lower = lower, .upper = upper, .width = upper - lower}
                   : (msf_bin){.lower = (double)first, .upper = (double)last + 1, .width = degrees};
        const msf_table inside = msf_table_range(table, first, last);
        const msf_totals own = msf_table_totals(inside);
        const __uint128_t steps = own.size - (__uint128_t)own.items * first; /* beyond `first` */
        above -= own.items;
        bin->items = own.items;
        bin->passed = (double)steps + (double)above * degrees;
        table = msf_table_from(table, inside.rows);
        first = last + 1;
    }
}

/* Real values have no degree 1 to count from, so their bins start at the smallest value, and do
 * not depend on the unit. */
static void cut_real_bins(double ratio, msf_table table, size_t most, msfreq_bins *bins)
{
    const double largest = msf_table_value(table, table.rows - 1);
    for (double lower = msf_table_value(table, 0); table.rows > 0 && bins->length < most;) {
        const double upper = lower * ratio < largest || lower == largest ? lower * ratio : largest;
        const bool is_last = upper >= largest || bins->length + 1 == most;
        const msf_table inside =
            is_last ? table : msf_table_range(table, 0, msf_real_key(upper * (1 - 1e-12)));
        bins->at[bins->length++] = (msf_bin){.lower = lower,
                                             .upper = upper,
                                             .width = upper - lower,
                                             .items = msf_table_items(inside)};
        table = msf_table_from(table, inside.rows);
        lower = upper;
    }
}

/* Each class is a bin, but for an open one, which has no width. */
static void add_classes(msf_table classes, msfreq_bins *bins)
{
    for (size_t i = 0; i < classes.rows; i++) {
        const uint64_t last = msf_class_end(classes.kind, classes.degrees[i]);
        if (last == MSF_NO_END)
            break;
        const double lower = msf_table_value(classes, i);
        const double upper = msf_key_value(classes.kind->real, last + 1);
        bins->at[bins->length++] = (msf_bin){
            .lower = lower, .upper = upper, .width = upper - lower, .items = classes.counts[i]};
    }
}

static void drop_empty_bins(msfreq_bins *bins)
{
    size_t kept = 0;
    for (size_t i = 0; i < bins->length; i++)
        if (bins->at[i].items)
            bins->at[kept++] = bins->at[i];
    bins->length = kept;
}

static size_t count_merged(const msfreq_bins *bins, uint64_t min_items)
{
    size_t count = 0;
    uint64_t items = 0;
    for (size_t i = 0; i < bins->length; i++) {
        items += bins->at[i].items;
        if (items >= min_items) {
            count++;
            items = 0;
        }
    }
    return count;
}

static void absorb(msf_bin *bin, const msf_bin *next)
{
    bin->upper = next->upper;
    bin->width += next->width;
    bin->items += next->items;
    bin->passed += next->passed;
}

static void merge_sparse_bins(msfreq_bins *bins, uint64_t min_items)
{
    while (min_items > 1 && count_merged(bins, min_items) < WANTED_BINS)
        min_items /= 2;
    size_t kept = 1;
    for (size_t i = 1; i < bins->length; i++) {
        if (bins->at[kept - 1].items < min_items)
            absorb(&bins->at[kept - 1], &bins->at[i]);
        else
            bins->at[kept++] = bins->at[i];
    }
    if (kept > 1 && bins->at[kept - 1].items < min_items) {
        absorb(&bins->at[kept - 2], &bins->at[kept - 1]);
        kept--;
    }
    bins->length = kept;
}

/* The last bin ends at the largest degree. If that leaves a sliver with only the few items that set
 * its end, their density would be far too high, so the bin gets back its whole width. */
static void widen_last_sliver(const msfreq_binner *binner, msfreq_bins *bins)
{
    msf_bin *last = &bins->at[bins->length - 1];
    const double whole = ceil(last->lower * binner->ratio) - last->lower;
    if (bins->length > 1 && last->items < binner->min_items && last->width < SLIVER * whole) {
        last->width = whole;
        last->upper = last->lower + whole;
    }
}

msfreq_status msf_bin_table(const msfreq_binner *binner, msf_table table, msfreq_bins **result,
                            msfreq_error *error)
{
    const msf_kind *kind = table.kind;
    const msf_table exact = msf_table_exact(table);
    /* One power of τ to spare at each end covers the rounding of the logarithms. */
    const double log_ratio = log(binner->ratio);
    const double first_power = floor(log(msf_table_value(table, 0)) / log_ratio) - 1;
    const double last_power = ceil(log(msf_table_value(table, table.rows - 1)) / log_ratio) + 1;
    const size_t most = (size_t)(last_power - first_power);
    msfreq_bins *bins =
        calloc(1, sizeof *bins + (most + table.rows - exact.rows) * sizeof *bins->at);
    if (!bins)
        return MSF_NO_MEMORY(error);
    const bool paper = binner->rule == MSFREQ_BINS_PAPER && !kind->real;
    if (exact.rows) {
        if (kind->real)
            cut_real_bins(binner->ratio, exact, most, bins);
        else
            cut_bins(binner, exact, first_power, bins);
        if (paper)
            drop_empty_bins(bins);
        else
            merge_sparse_bins(bins, binner->min_items);
        if (!paper && !kind->real && !kind->classes)
            widen_last_sliver(binner, bins);
    }
    add_classes(msf_table_from(table, exact.rows), bins);

    bins->count_unit = kind->count_unit;
    for (msf_bin *bin = bins->at; bin < bins->at + bins->length; bin++) {
        bin->x = paper        ? (bin->lower + bin->upper) / 2
                 : kind->real ? sqrt(bin->lower) * sqrt(bin->upper)
                              : sqrt(bin->lower * (bin->upper - 1));
        bin->z = log(bin->x);
        bin->y = log((double)bin->items * kind->count_unit / bin->width);
        if (kind->real || kind->classes)
            bin->passed = NAN;
    }
    *result = bins;
    return MSFREQ_OK;
}

msfreq_status msfreq_binner_bin(const msfreq_binner *binner, const msfreq_dataset *dataset,
                                msfreq_bins **bins, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(bins);
    MSF_REQUIRE_POINTER(binner);
    MSF_REQUIRE_POINTER(dataset);
    if (dataset->table.rows == 0)
        return MSF_FAIL(error, MSFREQ_ERROR_TOO_FEW, "there are no items of positive degree");
    return msf_bin_table(binner, dataset->table, bins, error);
}
