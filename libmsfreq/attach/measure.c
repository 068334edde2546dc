/* The likeliest kernel. With h_j attachments to degree j, and m attachments and the exposures e_j
 * in an era, the log-likelihood is Σ h_j log A_j - Σ over eras of m log Σ e_j A_j. */
#include "attach/analyser.h"
#include "attach/exposure.h"
#include "attach/kernel.h"
#include "base/memory.h"
#include "data/dataset.h"
#include "numeric/roots.h"

#include <math.h>

enum {
    FEWEST_IN_A_BIN = 10,
    MOST_SWEEPS = 5000
};

static const double BIN_RATIO = 1.25, LARGEST_EXPONENT = 16, SWEEP_TOLERANCE = 1e-7;
static const double LEAST_INFORMATION = 1e-3; /* a standard error wider than the search */

typedef struct measurement {
    msf_exposure exposure;
    double z[MSF_LEVELS]; /* the logarithm of each level's central degree */
    size_t bin_of[MSF_LEVELS];
    double *weights; /* era by era, each bin's sum of e_j j^a */
} measurement;

/* The slope of the log-likelihood of A_j = j^a, and its curvature. */
static double score(const void *context, double exponent, double *curvature)
{
    const measurement *self = context;
    const msf_exposure *exposure = &self->exposure;
    double powers[MSF_LEVELS] = {0}, slope = 0;
    for (size_t level = 1; level < exposure->levels; level++) {
        powers[level] = exp(exponent * self->z[level]);
        slope += (double)exposure->hits[level] * self->z[level];
    }
    *curvature = 0;
    for (size_t i = 0; i < exposure->era_count; i++) {
        const msf_era *era = &exposure->eras[i];
        const double *row = exposure->exposures + era->start;
        double total = 0, first = 0, second = 0;
        for (size_t level = 1; level < era->levels; level++) {
            const double weight = row[level] * powers[level];
            total += weight;
            first += weight * self->z[level];
            second += weight * self->z[level] * self->z[level];
        }
        slope -= era->attachments * first / total;
        *curvature -= era->attachments * (second / total - (first / total) * (first / total));
    }
    return slope;
}

static msfreq_status find_exponent(measurement *self, msfreq_kernel *kernel, msfreq_error *error)
{
    for (size_t level = 1; level < self->exposure.levels; level++) {
        const uint64_t first = msf_level_first_degree(level);
        self->z[level] = log((double)first * (double)(msf_level_first_degree(level + 1) - 1)) / 2;
        kernel->attachments += self->exposure.hits[level];
    }
    if (kernel->attachments == 0)
        return MSF_FAIL(error, MSFREQ_ERROR_TOO_FEW,
                        "no item has an event after the time of its first, so there is no "
                        "attachment to measure");
    double curvature;
    score(self, 0, &curvature);
    if (-curvature < LEAST_INFORMATION)
        return MSF_FAIL(error, MSFREQ_ERROR_TOO_FEW,
                        "too few events had a choice between items of different degrees");
    const double knots[] = {-LARGEST_EXPONENT, LARGEST_EXPONENT};
    const bool is_found = msf_find_roots(score, self, knots, 2, &kernel->exponent) == 1;
    score(self, kernel->exponent, &curvature);
    if (!is_found || -curvature < LEAST_INFORMATION)
        return MSF_FAIL(error, MSFREQ_ERROR_NO_OPTIMUM,
                        "no finite exponent fits, because the events always chose the highest "
                        "degree there was, or always the lowest");
    kernel->standard_error = 1 / sqrt(-curvature);
    return MSFREQ_OK;
}

/* A bin's centre is the geometric mean of the degrees that its attachments met. */
static void cut_bins(measurement *self, msfreq_kernel *kernel)
{
    const msf_exposure *exposure = &self->exposure;
    uint64_t left = kernel->attachments;
    msf_kernel_bin *bin = kernel->bins;
    bin->first = 1;
    for (size_t level = 1; level < exposure->levels; level++) {
        const uint64_t next = msf_level_first_degree(level + 1);
        self->bin_of[level] = (size_t)(bin - kernel->bins);
        bin->last = MSF_MIN(next - 1, msfreq_dataset_max_degree(exposure->snapshot));
        bin->attachments += exposure->hits[level];
        bin->degree += (double)exposure->hits[level] * self->z[level];
        left -= exposure->hits[level];
        if ((double)next >= BIN_RATIO * (double)bin->first &&
            MSF_MIN(bin->attachments, left) >= FEWEST_IN_A_BIN)
            (++bin)->first = next;
    }
    kernel->length = (size_t)(bin - kernel->bins) + 1;
    for (bin = kernel->bins; bin < kernel->bins + kernel->length; bin++)
        bin->degree = exp(bin->degree / (double)bin->attachments);
}

/* Within a bin the kernel follows j^a, so that a wide one is not biased by where its items lie. */
static void weigh_bins(const measurement *self, const msfreq_kernel *kernel)
{
    const msf_exposure *exposure = &self->exposure;
    double powers[MSF_LEVELS] = {0};
    for (size_t level = 1; level < exposure->levels; level++)
        powers[level] = exp(kernel->exponent * self->z[level]);
    for (size_t i = 0; i < exposure->era_count; i++)
        for (size_t level = 1; level < exposure->eras[i].levels; level++)
            self->weights[i * kernel->length + self->bin_of[level]] +=
                exposure->exposures[exposure->eras[i].start + level] * powers[level];
}

/* Scales each bin's factor by its attachments over those expected, which always raises the
 * likelihood. Returns the largest change. */
static double sweep(const measurement *self, msfreq_kernel *kernel, double *factors)
{
    double expected[MSF_MOST_KERNEL_BINS] = {0}, information[MSF_MOST_KERNEL_BINS] = {0};
    for (size_t i = 0; i < self->exposure.era_count; i++) {
        const double *weights = self->weights + i * kernel->length;
        const double attachments = self->exposure.eras[i].attachments;
        double total = 0;
        for (size_t b = 0; b < kernel->length; b++)
            total += weights[b] * factors[b];
        const double scale = 1 / total;
        for (size_t b = 0; b < kernel->length; b++) {
            const double share = weights[b] * factors[b] * scale;
            expected[b] += attachments * share;
            information[b] += attachments * share * (1 - share);
        }
    }
    double change = 0;
    for (size_t b = 0; b < kernel->length; b++) {
        const double ratio = (double)kernel->bins[b].attachments / expected[b];
        factors[b] *= ratio;
        kernel->bins[b].information = information[b];
        change = MSF_MAX(change, fabs(ratio - 1));
    }
    return change;
}

static void compare_with_snapshot(msfreq_kernel *kernel, const msfreq_dataset *snapshot,
                                  const double *factors)
{
    double total = 0, above = (double)snapshot->items;
    for (size_t b = 0; b < kernel->length; b++) {
        msf_kernel_bin *bin = &kernel->bins[b];
        const msf_table rows = msf_table_range(snapshot->table, bin->first, bin->last);
        const double items = (double)msf_table_items(rows);
        above -= items;
        const double passed = above * (double)(bin->last - bin->first + 1) + msf_table_size(rows) -
                              items * (double)bin->first;
        bin->snapshot_rate = items > 0 ? passed / items : NAN;
        for (size_t i = 0; i < rows.rows; i++)
            total += (double)rows.counts[i] * factors[b] *
                     pow((double)rows.degrees[i], kernel->exponent);
    }
    const double scale = (double)(snapshot->size - snapshot->items) / total;
    for (size_t b = 0; b < kernel->length; b++)
        kernel->bins[b].rate = scale * factors[b] * pow(kernel->bins[b].degree, kernel->exponent);
}

static msfreq_status measure(measurement *self, const msfreq_events *events,
                             const msf_progress *progress, msfreq_kernel *kernel,
                             msfreq_error *error)
{
    MSF_TRY(msf_replay_events(events, progress, &self->exposure, error));
    MSF_TRY(find_exponent(self, kernel, error));
    cut_bins(self, kernel);
    self->weights = msf_allocate_zeroed(self->exposure.era_count * kernel->length, sizeof(double));
    if (!self->weights)
        return MSF_NO_MEMORY(error);
    weigh_bins(self, kernel);
    double factors[MSF_MOST_KERNEL_BINS];
    for (size_t b = 0; b < MSF_MOST_KERNEL_BINS; b++)
        factors[b] = 1;
    for (int i = 0; i < MOST_SWEEPS && sweep(self, kernel, factors) > SWEEP_TOLERANCE; i++)
        MSF_TRY(msf_progress_report(progress, events->length, events->length, error));
    compare_with_snapshot(kernel, self->exposure.snapshot, factors);
    kernel->snapshot = self->exposure.snapshot;
    self->exposure.snapshot = NULL;
    return MSFREQ_OK;
}

msfreq_status msfreq_analyser_measure(const msfreq_analyser *analyser, const msfreq_events *events,
                                      msfreq_kernel **kernel, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(kernel);
    MSF_REQUIRE_POINTER(analyser);
    MSF_REQUIRE_POINTER(events);
    msfreq_kernel *made = calloc(1, sizeof *made);
    if (!made)
        return MSF_NO_MEMORY(error);
    measurement self = {0};
    const msfreq_status status = measure(&self, events, &analyser->progress, made, error);
    msf_exposure_release(&self.exposure);
    free(self.weights);
    if (status == MSFREQ_OK)
        *kernel = made;
    else
        msfreq_kernel_free(made);
    return status;
}
