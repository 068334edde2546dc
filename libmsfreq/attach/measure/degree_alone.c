/* With h_j attachments to degree j, and m attachments and the exposures e_j in an era, the
 * log-likelihood is Σ h_j log A_j - Σ over eras of m log Σ e_j A_j. */
#include "attach/measure/degree_alone.h"

#include "base/memory.h"
#include "numeric/roots.h"

#include <math.h>

enum {
    FEWEST_IN_A_BIN = 10,
    MOST_SWEEPS = 5000
};

static constexpr double BIN_RATIO = 1.25;
static constexpr double SWEEP_TOLERANCE = 1e-7;
static constexpr double LEAST_INFORMATION = 1e-3; /* a standard error wider than the search */

typedef double two_values __attribute__((vector_size(2 * sizeof(double)), aligned(8), may_alias));

/* The sums over an era's levels of exposure times power, times log degree to the 0, 1 and 2. This
 * is most of the time that the exponent takes, so it goes two levels at once. */
static void sum_moments(const double *row, const double *powers, const double *logs, size_t levels,
                        double *moments)
{
    two_values total = {}, first = {}, second = {};
    for (size_t level = levels % 2; level < levels; level += 2) { /* level 0 has no exposure */
        const two_values weight =
            *(const two_values *)(row + level) * *(const two_values *)(powers + level);
        const two_values log = *(const two_values *)(logs + level);
        total += weight;
        first += weight * log;
        second += weight * log * log;
    }
    moments[0] = total[0] + total[1];
    moments[1] = first[0] + first[1];
    moments[2] = second[0] + second[1];
}

/* The slope of the log-likelihood of A_j = j^a, and its curvature. */
static double score(const void *context, double exponent, double *curvature)
{
    const msf_degree_alone *self = context;
    const msf_exposure *exposure = &self->exposure;
    double powers[MSF_LEVELS] = {}, slope = 0;
    for (size_t level = 1; level < exposure->levels; level++) {
        powers[level] = exp(exponent * self->logs[level]);
        slope += (double)exposure->hits[level] * self->logs[level];
    }
    *curvature = 0;
    for (size_t i = 0; i < exposure->era_count; i++) {
        const msf_era *era = &exposure->eras[i];
        double sums[3];
        sum_moments(exposure->exposures + era->start, powers, self->logs, era->levels, sums);
        const double mean = sums[1] / sums[0];
        slope -= era->attachments * mean;
        *curvature -= era->attachments * (sums[2] / sums[0] - mean * mean);
    }
    return slope;
}

static msfreq_status refuse(const msf_degree_alone *self, msfreq_error *error)
{
    double curvature;
    score(self, 0, &curvature);
    if (-curvature < LEAST_INFORMATION)
        return MSF_FAIL(error, MSFREQ_ERROR_TOO_FEW,
                        "too few events had a choice between items of different degrees");
    return MSF_FAIL(error, MSFREQ_ERROR_NO_OPTIMUM,
                    "no finite exponent fits, because the events always chose the highest "
                    "degree there was, or always the lowest");
}

static msfreq_status find_exponent(msf_degree_alone *self, msfreq_kernel *kernel,
                                   msfreq_error *error)
{
    msf_exponent_estimate *found = &kernel->findings.explanations[0].exponent;
    msf_level_logs(self->exposure.levels, self->logs);
    for (size_t level = 1; level < self->exposure.levels; level++)
        kernel->attachments += self->exposure.hits[level];
    if (kernel->attachments == 0)
        return MSF_FAIL(error, MSFREQ_ERROR_TOO_FEW,
                        "no item has an event after the time of its first, so there is no "
                        "attachment to measure");
    double curvature;
    const double knots[] = {-MSF_LARGEST_EXPONENT, MSF_LARGEST_EXPONENT};
    const bool is_found = msf_find_roots(score, self, knots, 2, &found->value) == 1;
    score(self, found->value, &curvature);
    if (!is_found || -curvature < LEAST_INFORMATION)
        return refuse(self, error);
    found->standard_error = 1 / sqrt(-curvature);
    kernel->findings.lower = found->lower =
        found->value - MSF_DEVIATIONS_AT_95 * found->standard_error;
    kernel->findings.upper = found->upper =
        found->value + MSF_DEVIATIONS_AT_95 * found->standard_error;
    kernel->findings.explanations[0].is_fitted = true;
    return MSFREQ_OK;
}

/* A bin's centre is the geometric mean of the degrees that its attachments met. */
void msf_degree_alone_cut_bins(msf_degree_alone *self, msfreq_kernel *kernel)
{
    const msf_exposure *exposure = &self->exposure;
    uint64_t left = 0;
    for (size_t level = 1; level < exposure->levels; level++)
        left += exposure->hits[level];
    msf_kernel_bin *bin = memset(kernel->bins, 0, sizeof kernel->bins);
    bin->first = 1;
    for (size_t level = 1; level < exposure->levels; level++) {
        const uint64_t next = msf_level_first_degree(level + 1);
        self->bin_of[level] = (size_t)(bin - kernel->bins);
        bin->last = level + 1 < exposure->levels
                        ? next - 1
                        : MSF_MAX(msf_level_first_degree(level),
                                  msfreq_dataset_max_degree(exposure->snapshot));
        bin->attachments += exposure->hits[level];
        bin->degree += (double)exposure->hits[level] * self->logs[level];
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
static void weigh_bins(const msf_degree_alone *self, const msfreq_kernel *kernel)
{
    const msf_exposure *exposure = &self->exposure;
    double powers[MSF_LEVELS] = {};
    for (size_t level = 1; level < exposure->levels; level++)
        powers[level] = exp(msfreq_kernel_exponent(kernel) * self->logs[level]);
    for (size_t i = 0; i < exposure->era_count; i++)
        for (size_t level = 1; level < exposure->eras[i].levels; level++)
            self->weights[i * kernel->length + self->bin_of[level]] +=
                exposure->exposures[exposure->eras[i].start + level] * powers[level];
}

/* Scales each bin's factor by its attachments over those expected, which always raises the
 * likelihood. Returns the largest change. */
static double rescale_bins(const msf_degree_alone *self, msfreq_kernel *kernel, double *factors)
{
    double expected[MSF_MOST_KERNEL_BINS] = {}, information[MSF_MOST_KERNEL_BINS] = {};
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

msfreq_status msf_degree_alone_fit(msf_degree_alone *self, const msf_history *history,
                                   const msf_progress *progress, msfreq_kernel *kernel,
                                   msfreq_error *error)
{
    MSF_TRY(msf_replay_events(history, progress, &self->exposure, error));
    MSF_TRY(find_exponent(self, kernel, error));
    msf_degree_alone_cut_bins(self, kernel);
    return MSFREQ_OK;
}

msfreq_status msf_degree_alone_free_bins(msf_degree_alone *self, const msf_progress *progress,
                                         msfreq_kernel *kernel, double *factors,
                                         msfreq_error *error)
{
    self->weights = msf_allocate_zeroed(self->exposure.era_count * kernel->length, sizeof(double));
    if (!self->weights)
        return MSF_NO_MEMORY(error);
    weigh_bins(self, kernel);
    for (size_t b = 0; b < kernel->length; b++)
        factors[b] = 1;
    for (int i = 0; i < MOST_SWEEPS && rescale_bins(self, kernel, factors) > SWEEP_TOLERANCE; i++)
        MSF_TRY(msf_progress_report(progress, kernel->events, kernel->events, error));
    return MSFREQ_OK;
}

void msf_degree_alone_release(msf_degree_alone *self)
{
    msf_exposure_release(&self->exposure);
    free(self->weights);
}
