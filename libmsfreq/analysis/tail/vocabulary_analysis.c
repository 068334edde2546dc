/* The number of distinct items against the size of the sample. */
#include "analysis/data_views.h"
#include "analysis/tail/question.h"
#include "tail/rates.h"

#include <inttypes.h>

enum {
    MOST_SCALES = 10000
};

static const double USUAL_SCALES[] = {0.1, 0.2, 0.5, 1, 2, 5, 10};

typedef struct vocabulary {
    msfreq_dataset *dataset;
    double reach;         /* of the intervals, in standard errors */
    double largest_scale; /* that the sample can speak for */
    msf_population population;
} vocabulary;

static void free_vocabulary(void *source)
{
    msfreq_dataset_free(((vocabulary *)source)->dataset);
    free(source);
}

/* In any sample of independent draws, j! Q_j is log-convex in expectation. So the first two rows of
 * a table say how many items, at least, to expect just below them. If that is many, and there are
 * none, the rare items were dropped, or the degrees are not counts from a sample. */
static bool lacks_rare_items(msf_table table)
{
    const uint64_t least = table.degrees[0];
    const double count = (double)table.counts[0];
    const double next =
        table.rows > 1 && table.degrees[1] == least + 1 ? (double)table.counts[1] : 0;
    /* Each count is moved by its standard error, towards expecting fewer. */
    const double expected =
        pow(count - sqrt(count), 2) / (next + sqrt(next) + 2) * (double)least / ((double)least + 1);
    return least > 1 && expected > 7;
}

/* Without assumptions, nothing predicts further than about the logarithm of the sample's size
 * (Orlitsky, Suresh and Wu, 2016). */
static double largest_scale(const msfreq_dataset *dataset)
{
    return lacks_rare_items(dataset->table) ? 1 : fmax(floor(log2((double)dataset->size)), 2);
}

static msfreq_status check_scale(const msfreq_dataset *dataset, double scale, msfreq_error *error)
{
    const double largest = largest_scale(dataset);
    MSF_REQUIRE(scale > 0 && isfinite(scale), "a `scale` must be a number above 0, not %g", scale);
    if (scale <= largest)
        return MSFREQ_OK;
    if (largest == 1)
        return MSF_FAIL(
            error, MSFREQ_ERROR_TOO_FEW,
            "`scale=%g` cannot be known: no item was seen fewer than %" PRIu64
            " times, so the rare items that foretell new ones have been cut from these data",
            scale, dataset->table.degrees[0]);
    return MSF_FAIL(error, MSFREQ_ERROR_TOO_FEW,
                    "`scale=%g` is beyond what can be known: a sample of size %" PRIu64
                    " speaks for at most %g times as many",
                    scale, dataset->size, largest);
}

static msf_forecast distinct_items(const vocabulary *self, double scale)
{
    const msf_table table = self->dataset->table;
    double items = (double)self->dataset->items;
    if (scale > 1) {
        const msf_forecast more = msf_new_items(&self->population, scale, self->reach);
        const double draws = (scale - 1) * (double)self->dataset->size;
        return (msf_forecast){items + fmin(more.items, draws), items + fmin(more.lower, draws),
                              items + fmin(more.upper, draws)};
    }
    if (scale < 1) {
        /* An item of degree j is missed with chance (1 - scale)^j, which soon stops counting. */
        const double log_missed = log1p(-scale);
        const msf_table rare = msf_table_range(table, 1, (uint64_t)fmin(-40 / log_missed, 0x1p63));
        items = (double)(self->dataset->items - msf_table_items(rare));
        for (size_t row = 0; row < rare.rows; row++)
            items -= (double)rare.counts[row] * expm1((double)rare.degrees[row] * log_missed);
    }
    return (msf_forecast){items, items, items};
}

/* Good and Turing's chance that the next observation is of a new item. */
static double unseen_share(const vocabulary *self)
{
    return self->largest_scale > 1 ? self->population.singles / (double)self->dataset->size : NAN;
}

/* The slope of log(distinct items) against log(size), at the sample's own size. */
static double heaps_exponent(const vocabulary *self)
{
    return self->largest_scale > 1 ? self->population.singles / (double)self->dataset->items : NAN;
}

static void write_verdict(const vocabulary *self, double scale, double level, msf_text *text)
{
    msf_text_add(text, "The sample has ");
    msf_text_add_amount(text, (double)self->dataset->items);
    msf_text_add(text, " distinct item%s in a total of ", self->dataset->items == 1 ? "" : "s");
    msf_text_add_amount(text, (double)self->dataset->size);
    msf_text_add(text, ".\n");
    if (scale != 1) {
        const msf_forecast found = distinct_items(self, scale);
        msf_text_add(text, "At %g times the size, expect ", scale);
        msf_text_add_amount(text, round(found.items));
        if (scale > 1) {
            msf_text_add(text, " (%g%% interval ", 100 * level);
            msf_text_add_amount(text, round(found.lower));
            msf_text_add(text, " to ");
            msf_text_add_amount(text, round(found.upper));
        }
        msf_text_add(text, "%s.\n", scale > 1 ? ")" : "");
    }
    if (self->largest_scale > 1)
        msf_text_add(text,
                     "Heaps' exponent is %.2f at this size, and unseen items make up %.3g%% of "
                     "what comes next.\n",
                     heaps_exponent(self), 100 * unseen_share(self));
    else
        msf_text_add(text, "Nothing can be said of a larger sample: the rare items that foretell "
                           "new ones have been cut from these data.\n");
}

static json_t *vocabulary_json(const vocabulary *self, const char *name, const double *scales,
                               size_t length, double level)
{
    json_t *curve = json_array();
    for (size_t i = 0; i < length; i++) {
        const msf_forecast found = distinct_items(self, scales[i]);
        msf_json_append(&curve, json_pack("{s:f, s:o, s:o, s:o}", "scale", scales[i], "items",
                                          msf_json_number(found.items), "lower",
                                          msf_json_number(found.lower), "upper",
                                          msf_json_number(found.upper)));
    }
    return json_pack(
        "{s:o, s:o, s:o, s:o, s:f, s:f}", "dataset", msf_json_dataset(self->dataset, name), "curve",
        curve, "heaps_exponent", msf_json_number(heaps_exponent(self)), "unseen_share",
        msf_json_number(unseen_share(self)), "largest_scale", self->largest_scale, "level", level);
}

static void add_stretch(const vocabulary *self, double first, double last, uint32_t colour,
                        const char *name, msfreq_view *view)
{
    const msf_curve_grid grid = msf_grid_between(true, first, last);
    msf_view_series *series = msf_view_add(view, MSFREQ_SERIES_CURVE, grid.length, "%s", name);
    for (size_t i = 0; series && i < grid.length; i++) {
        const msf_forecast found = distinct_items(self, grid.values[i]);
        series->points[i] = (msf_point){grid.values[i] * (double)self->dataset->size, found.items,
                                        found.lower, found.upper};
        series->colour = colour;
    }
}

static msfreq_status fill_vocabulary(const void *source, msfreq_view *view, msfreq_error *)
{
    const vocabulary *self = source;
    view->x_label = "size of the sample";
    view->y_label = "distinct items";
    add_stretch(self, 0.01, 1, 0, "exact", view);
    if (self->largest_scale > 1)
        add_stretch(self, 1, self->largest_scale, 1, "extrapolated", view);
    return MSFREQ_OK;
}

msfreq_status msfreq_fitter_analyse_vocabulary(const msfreq_fitter *fitter,
                                               const msfreq_dataset *dataset, const char *name,
                                               const double *scales, uint64_t length,
                                               msfreq_analysis **analysis, msfreq_error *error)
{
    static const msf_view_maker MAKERS[] = {
        {"vocabulary", "The number of distinct items against the size of the sample.",
         fill_vocabulary}};
    MSF_REQUIRE_RESULT(analysis);
    MSF_REQUIRE_POINTER(fitter);
    MSF_REQUIRE_POINTER(dataset);
    MSF_REQUIRE_ARRAY(scales, length);
    MSF_TRY(msf_dataset_require_plain(dataset, "the number of distinct items", error));
    MSF_REQUIRE(
        dataset->kind.unit == 1,
        "the number of distinct items needs how often each was seen, not amounts in a `unit`");
    if (!dataset->items)
        return MSF_FAIL(error, MSFREQ_ERROR_TOO_FEW, "there are no items of positive degree");
    if (length > MOST_SCALES)
        return MSF_FAIL(error, MSFREQ_ERROR_LIMIT, "%" PRIu64 " scales is past the limit of %d",
                        length, MOST_SCALES);
    if (length == 0)
        for (scales = USUAL_SCALES;
             length < MSF_LENGTH(USUAL_SCALES) && scales[length] <= largest_scale(dataset);)
            length++;
    double furthest = 0;
    for (size_t i = 0; i < length; i++) {
        MSF_TRY(check_scale(dataset, scales[i], error));
        furthest = fmax(furthest, scales[i]);
    }
    vocabulary *self = malloc(sizeof *self);
    if (!self)
        return MSF_NO_MEMORY(error);
    self->dataset = msf_dataset_hold(dataset);
    self->reach = msf_interval_reach(fitter);
    self->largest_scale = largest_scale(dataset);
    const msfreq_status status =
        msf_fit_population(dataset->table, &fitter->progress, &self->population, error);
    if (status != MSFREQ_OK) {
        free_vocabulary(self);
        return status;
    }
    msf_text verdict = {};
    write_verdict(self, furthest, fitter->level, &verdict);
    return msf_analysis_new(vocabulary_json(self, name, scales, length, fitter->level), &verdict,
                            (msf_views){MAKERS, MSF_LENGTH(MAKERS), self, free_vocabulary},
                            analysis, error);
}
