#include "tail/double_bootstrap.h"

#include "infer/replicates.h"
#include "infer/resample.h"

#include <math.h>

enum {
    /* Replicates are summed in this many batches, so that neither memory nor the order of the sums
     * depends on their number or on the threads. */
    BATCHES = 20,
    /* The batches advance in rounds of this many replicates each, so that a call can be cancelled.
     */
    PER_ROUND = 32,
    FEWEST_ITEMS = 20
};

/* The two sizes of resample, as shares of the data. */
static const double SHARES[2] = {M_SQRT1_2, 0.5};

/* Once Hill's gap is this many standard errors from 0, the bias is plain, and every
 * search stops. Further down, a gap may cross 0 by chance and look like the best threshold of all;
 * and the gaps of the other two estimators are blind to some biases. */
static constexpr double PLAIN_BIAS = 3;

/* Spreading ties leaves a bias of up to a tenth of the square of their grain, which no gap shows.
 * So a search also stops where that would pass the standard error. */
static constexpr double COARSEST = 10;

/* With this many times fewer items than where it stops, the bias is negligible, and a dip in a gap
 * is noise. */
static constexpr double WIDEST_SEARCH = 16;

/* Sums, over resamples, of a value's departure from that of the data. */
typedef struct departures {
    double count, sum, squares;
} departures;

typedef struct point_sums {
    departures xi[MSF_INDEX_ESTIMATORS], gap[2][MSF_INDEX_ESTIMATORS];
} point_sums;

typedef struct simulation {
    const msf_bands *bands;
    const msf_hill_curve *curve;
    msf_resampler resampler; /* of a table whose keys are the bands' numbers, from 1 */
    uint64_t replicates, round, rounds;
    const msf_progress *progress;
    msf_random streams[BATCHES]; /* where the last round left each batch's */
    point_sums *sums;            /* for each batch, a run of one for each band */
} simulation;

static void record(departures *sums, double departure)
{
    if (isfinite(departure))
        *sums = (departures){sums->count + 1, sums->sum + departure,
                             sums->squares + departure * departure};
}

static void measure_resample(const simulation *self, const msf_rows *rows, size_t size,
                             point_sums *sums)
{
    msf_descent descent = {};
    for (size_t band = 0, row = 0; band < self->bands->length; band++) {
        const bool was_drawn = row < rows->length && rows->degrees[row] == band + 1;
        msf_descend(&descent, &self->bands->at[band], was_drawn ? rows->counts[row++] : 0);
        const msf_indices found = msf_indices_of(&descent), *data = &self->curve->at[band].value;
        for (size_t k = 0; k < MSF_INDEX_ESTIMATORS; k++) {
            record(&sums[band].gap[size][k], found.gap[k] - data->gap[k]);
            if (size == 0)
                record(&sums[band].xi[k], found.xi[k] - data->xi[k]);
        }
    }
}

static msfreq_status run_batch(void *context, uint64_t batch, msf_random *random, msf_rows *rows)
{
    simulation *self = context;
    const double items = self->curve->at[self->curve->length - 1].items;
    const uint64_t first = self->round * PER_ROUND * BATCHES,
                   end = MSF_MIN(first + PER_ROUND * BATCHES, self->replicates);
    if (self->round > 0)
        *random = self->streams[batch];
    for (uint64_t replicate = first + batch; replicate < end; replicate += BATCHES) {
        for (size_t size = 0; size < 2; size++) {
            rows->length = 0;
            MSF_TRY(msf_resample(&self->resampler, random, (uint64_t)(items * SHARES[size]), rows,
                                 nullptr));
            measure_resample(self, rows, size, self->sums + batch * self->bands->length);
        }
    }
    // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): there are BATCHES tasks
    self->streams[batch] = *random;
    return MSFREQ_OK;
}

static int32_t report_over_rounds(void *context, uint64_t done, uint64_t total)
{
    const simulation *self = context;
    return msf_progress_report(self->progress, self->round * total + done, self->rounds * total,
                               nullptr) != MSFREQ_OK;
}

static void pool(departures *total, const departures *part)
{
    *total = (departures){total->count + part->count, total->sum + part->sum,
                          total->squares + part->squares};
}

/* From the larger resamples, scaled to the size of the data. */
static double standard_error(departures sums)
{
    return sqrt(SHARES[0] * fmax(sums.squares - sums.sum * sums.sum / sums.count, 0) /
                (sums.count - 1)) +
           (sums.count > 1 ? 0 : NAN);
}

static void gather(const simulation *self, size_t band, size_t estimator)
{
    departures xi = {}, gap[2] = {};
    for (size_t batch = 0; batch < BATCHES; batch++) {
        const point_sums *sums = &self->sums[batch * self->bands->length + band];
        pool(&xi, &sums->xi[estimator]);
        pool(&gap[0], &sums->gap[0][estimator]);
        pool(&gap[1], &sums->gap[1][estimator]);
    }
    msf_hill_point *point = &self->curve->at[band];
    point->error[estimator] = standard_error(xi);

    const double centre = point->value.gap[estimator];
    for (size_t size = 0; size < 2; size++)
        point->mean_squared_gap[size][estimator] =
            centre * centre + (2 * centre * gap[size].sum + gap[size].squares) / gap[size].count;
}

static msfreq_status simulate(const msfreq_fitter *settings, simulation *self, uint64_t *keys,
                              msfreq_error *error)
{
    const msf_bands *bands = self->bands;
    msf_descent descent = {};
    for (size_t band = 0; band < bands->length; band++) {
        keys[band] = band + 1;
        msf_descend(&descent, &bands->at[band], bands->counts[band]);
        self->curve->at[band] =
            (msf_hill_point){descent.excess.sum[0], bands->at[band].threshold,
                             bands->at[band].grain, .value = msf_indices_of(&descent)};
    }
    MSF_TRY(msf_resampler_start(&self->resampler, msf_table_of(bands->length, keys, bands->counts),
                                error));
    self->rounds = (self->replicates + PER_ROUND * BATCHES - 1) / (PER_ROUND * BATCHES);
    for (self->round = 0; self->round < self->rounds; self->round++)
        MSF_TRY(msf_run_replicates(BATCHES, settings->seed, settings->threads, run_batch, self,
                                   &(msf_progress){report_over_rounds, self}, error));
    for (size_t band = 0; band < bands->length; band++)
        for (size_t estimator = 0; estimator < MSF_INDEX_ESTIMATORS; estimator++)
            gather(self, band, estimator);
    return MSFREQ_OK;
}

msfreq_status msf_trace_hill_curve(const msfreq_fitter *settings, msf_table table,
                                   uint64_t replicates, msf_hill_curve *curve, msfreq_error *error)
{
    msf_bands bands;
    msfreq_status status = msf_bands_of(table, &bands, error);
    *curve = (msf_hill_curve){bands.length, msf_allocate(bands.length, sizeof *curve->at)};
    simulation self = {&bands, curve, .replicates = replicates, .progress = &settings->progress,
                       .sums = msf_allocate_zeroed(BATCHES * bands.length, sizeof *self.sums)};
    uint64_t *keys = msf_allocate(bands.length, sizeof *keys);
    if (status == MSFREQ_OK)
        status = curve->at && self.sums && keys ? simulate(settings, &self, keys, error)
                                                : MSF_NO_MEMORY(error);
    free(keys);
    free(self.sums);
    msf_resampler_release(&self.resampler);
    msf_bands_release(&bands);
    return status;
}

const msf_hill_point *msf_hill_point_near(const msf_hill_curve *curve, double items)
{
    const msf_hill_point *point = curve->at;
    while (point + 1 < curve->at + curve->length && point[0].items * point[1].items < items * items)
        point++;
    return point;
}

/* The points that a search may choose from. */
typedef struct stretch {
    const msf_hill_point *first, *last;
} stretch;

/* The number of the data's items above the threshold that is best for one size of resample. */
static double best_items(stretch allowed, size_t estimator, size_t size)
{
    double least = INFINITY, items = allowed.first->items;
    for (const msf_hill_point *point = allowed.first; point <= allowed.last; point++) {
        if (point->mean_squared_gap[size][estimator] < least) {
            least = point->mean_squared_gap[size][estimator];
            items = point->items;
        }
    }
    return items;
}

/* The ratio of the best number of items for an estimator to that for its gap, where the second is
 * the size of a resample to the power `growth`. These are the constants that Voitalov et al. (2019)
 * use, with that of the moments estimator taken at ξ > 0. */
static double correction(size_t estimator, double growth)
{
    if (estimator == MSF_KERNEL)
        return pow(143 * growth * growth / (3 * pow(14 - 13 * growth, 2)), 1 - growth);
    return pow(2 / growth - 1, (estimator == MSF_HILL ? 1 : 2) * (growth - 1));
}

static const msf_hill_point *best_point(const msf_hill_curve *curve, stretch allowed,
                                        size_t estimator)
{
    const double all = curve->at[curve->length - 1].items;
    const double larger = best_items(allowed, estimator, 0),
                 smaller = best_items(allowed, estimator, 1);
    /* In theory the best share of a sample falls as the sample grows, but more slowly. A ratio
     * outside those limits is noise, and would ask for a handful of items. */
    const double ratio = fmax(fmin(larger / smaller, 1), SHARES[1] / SHARES[0]);
    const double growth = log(larger * SHARES[0]) / log(all * SHARES[0]);
    const msf_hill_point *best =
        msf_hill_point_near(curve, correction(estimator, growth) * larger * ratio);
    return MSF_MIN(MSF_MAX(best, allowed.first), allowed.last);
}

/* Hill's gap, in the standard errors that it would have under a power law. */
static double gap_in_errors(const msf_hill_point *point)
{
    const double hill = point->value.xi[MSF_HILL];
    return fabs(point->value.gap[MSF_HILL]) * sqrt(point->items) / (2 * hill * hill);
}

/* Among so many thresholds some gap is large by chance, but a bias has grown further down. */
static bool is_plainly_biased(const msf_hill_curve *curve, const msf_hill_point *point)
{
    return point->grain * point->grain * sqrt(point->items) > COARSEST ||
           (gap_in_errors(point) > PLAIN_BIAS &&
            gap_in_errors(msf_hill_point_near(curve, 3 * point->items)) > 1.5 * PLAIN_BIAS);
}

void msf_choose_hill_points(const msf_hill_curve *curve,
                            const msf_hill_point *best[MSF_INDEX_ESTIMATORS])
{
    const msf_hill_point *end = curve->at + curve->length - 1;
    stretch allowed = {curve->at, nullptr};
    while (allowed.first < end && allowed.first->items < fmax(FEWEST_ITEMS, sqrt(end->items)))
        allowed.first++;
    for (allowed.last = allowed.first;
         allowed.last < end && !is_plainly_biased(curve, allowed.last + 1);)
        allowed.last++;
    allowed.first =
        MSF_MAX(allowed.first, msf_hill_point_near(curve, allowed.last->items / WIDEST_SEARCH));
    /* The other two vary more than Hill's, so they never do best with fewer items. */
    allowed.first = best[MSF_HILL] = best_point(curve, allowed, MSF_HILL);
    best[MSF_MOMENTS] = best_point(curve, allowed, MSF_MOMENTS);
    best[MSF_KERNEL] = best_point(curve, allowed, MSF_KERNEL);
}
