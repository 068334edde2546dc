#include "domain/misfit.h"

#include "domain/row_mass.h"
#include "numeric/special.h"

/* As for the KS distance, both tails fall, so their values at two rows bound the ratio between. The
 * model's tail is built up from the far end, in logarithms, so that it keeps its digits out there.
 */
typedef struct tail_search {
    msf_table table;
    const double *tails;
    const msfreq_model *model;
    double per_item;  /* 1 / the stored count of one item */
    double log_scale; /* from a sum of the shape to a number of items */
    double worst, limit;
} tail_search;

/* The logarithm of the factor, given C and log M at a point, or bounds on them over a span. */
static double shortfall(double items, double log_expected)
{
    return items >= MSF_ENOUGH_ITEMS ? log(items) - log_expected : 0;
}

static double excess(double items, double log_expected)
{
    return log_expected >= log(MSF_ENOUGH_ITEMS) ? log_expected - log(fmax(items, 1)) : 0;
}

/* Searches the rows from `first` to before `end`, starting with `row`. `high` is log M just past
 * the row before them, and `low` is log M at the row after. */
static void search_span(tail_search *self, size_t first, size_t end, size_t row, double high,
                        double low)
{
    const msf_table table = self->table;
    const double *tails = self->tails, per_item = self->per_item;
    if (first == end || self->worst > self->limit ||
        fmax(shortfall(tails[first] * per_item, low), excess(tails[end] * per_item, high)) <=
            self->worst)
        return;
    const msfreq_model *model = self->model;
    const uint64_t row_end = msf_row_end(table, row, model);
    const uint64_t last = end < table.rows ? table.degrees[end] - 1 : model->xmax;
    const double between = row_end < last ? msf_model_log_sum(model, row_end + 1, last) : -INFINITY;
    const double past = msf_log_add(low, between + self->log_scale);
    const double at = msf_log_add(past, msf_row_log_mass(table, row, model) + self->log_scale);
    self->worst = fmax(self->worst, fmax(shortfall(tails[row] * per_item, at),
                                         excess(tails[row + 1] * per_item, past)));
    search_span(self, row + 1, end, (row + 1 + end) / 2, past, low);
    search_span(self, first, row, (first + row) / 2, high, at);
}

msf_misfit msf_measure_misfit(msf_table table, const double *tails, const msfreq_model *model,
                              double limit)
{
    if (!isfinite(model->log_mass))
        return (msf_misfit){NAN, NAN, INFINITY};
    const double per_item = 1 / msf_one_item(table.kind), items = tails[0] * per_item;
    msf_ks ks = {tails, 0, table.rows, limit * msf_ks_allowed(items), {table.rows / 2}};
    const double distance = msf_ks_of_model(&ks, table, model);
    const double ks_miss = isnan(distance) ? INFINITY : distance / msf_ks_allowed(items);
    if (ks_miss > limit)
        return (msf_misfit){distance, 0, ks_miss};
    tail_search search = {table, tails,        model, per_item, log(items) - model->log_mass,
                          0,     limit * M_LN2};
    /* The worst ratio is usually at the last row that has enough items. */
    size_t start = table.rows - 1;
    while (start > 0 && tails[start] * per_item < MSF_ENOUGH_ITEMS)
        start--;
    search_span(&search, 0, table.rows, start, log(items), -INFINITY);
    return (msf_misfit){distance, search.worst, fmax(ks_miss, search.worst / M_LN2)};
}
