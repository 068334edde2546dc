#include "estimate/evidence.h"

#include "base/memory.h"
#include "numeric/special.h"
#include "numeric/vector_math.h"

#include <math.h>

void msf_evidence_add_class(msf_evidence *evidence, uint64_t first, uint64_t last, double weight)
{
    const msf_range range = evidence->range;
    const double low = msf_range_x(range, first);
    const double x = last == MSF_UNBOUNDED ? 1.5 * low : sqrt(low * msf_range_x(range, last));
    evidence->classes[evidence->class_count++] = (msf_range){range.real, first, last};
    msf_points_add(&evidence->points, x, log(x), weight);
}

msfreq_status msf_far_rows_of(msf_table table, size_t first, msf_far_rows *far, msfreq_error *error)
{
    const uint64_t largest = table.degrees[table.rows - 1];
    *far = (msf_far_rows){.range = {table.kind->real, table.degrees[0], MSF_UNBOUNDED}};
    table = msf_table_exact(table);
    table = msf_table_from(table, MSF_MIN(first, table.rows));
    far->rows = table.rows;
    return msf_points_condense(table, far->range, largest, 1, 0, &far->points, error);
}

/* Real values are measured in units of xmin, which is not what it was for the far rows. */
static void add_far_rows(msf_evidence *evidence, const msf_far_rows *far, double items)
{
    const double factor = far->range.real ? msf_range_x(evidence->range, far->range.first) : 1,
                 shift = log(factor);
    for (size_t i = 0; i < far->points.length; i++)
        msf_points_add(&evidence->points, far->points.x[i] * factor, far->points.z[i] + shift,
                       far->points.weights[i] / items);
}

msfreq_status msf_evidence_of(msf_table table, msf_range range, double items,
                              const msf_far_rows *far, msf_evidence *evidence, msfreq_error *error)
{
    const msf_table exact = msf_table_exact(table);
    const size_t classes = table.rows - exact.rows;
    msf_table near = exact;
    near.rows -= far ? far->rows : 0;
    *evidence = (msf_evidence){.range = range, .rest = range.first, .rest_weight = 1};
    MSF_TRY(msf_points_condense(near, range, table.degrees[table.rows - 1], items,
                                classes + (far ? far->points.length : 0), &evidence->points,
                                error));
    if (far)
        add_far_rows(evidence, far, items);
    if (classes)
        evidence->classes = msf_allocate(classes, sizeof *evidence->classes);
    if (classes && !evidence->classes) {
        msf_points_release(&evidence->points);
        *evidence = (msf_evidence){};
        return MSF_NO_MEMORY(error);
    }
    for (size_t row = exact.rows; row < table.rows; row++)
        msf_evidence_add_class(evidence, table.degrees[row],
                               MSF_MIN(msf_class_end(table.kind, table.degrees[row]), range.last),
                               (double)table.counts[row] / items);
    return MSFREQ_OK;
}

void msf_evidence_release(msf_evidence *evidence)
{
    msf_points_release(&evidence->points);
    free(evidence->classes);
}

double msf_evidence_weight(const msf_evidence *evidence)
{
    double total = 0;
    for (size_t i = 0; i < evidence->points.length; i++)
        total += evidence->points.weights[i];
    return total;
}

static double with_classes(const msf_evidence *evidence, const msfreq_model *model, double of_exact)
{
    if (evidence->class_count == 0)
        return of_exact;
    const double *weights = evidence->points.weights + msf_exact_points(evidence).length;
    const double per_total = 1 / msf_evidence_weight(evidence);
    double mean = of_exact;
    for (size_t i = 0; i < evidence->class_count; i++) {
        const msf_range each = evidence->classes[i];
        mean +=
            weights[i] * per_total * (msf_model_log_sum(model, each.first, each.last) - of_exact);
    }
    return mean;
}

double msf_evidence_mean_log(const msf_evidence *evidence, const msfreq_model *model)
{
    const msf_points exact = msf_exact_points(evidence);
    return with_classes(evidence, model,
                        exact.length ? msf_points_mean_log(&exact, model->family->term, model->c)
                                     : 0);
}

double msf_evidence_log_likelihood(const msf_evidence *evidence, const msfreq_model *model,
                                   double *log_total)
{
    const msf_points *nodes = &evidence->nodes, exact = msf_exact_points(evidence);
    *log_total = log(evidence->rest_weight) + msf_model_log_sum(model, evidence->rest, model->xmax);
    if (nodes->length == 0)
        return msf_evidence_mean_log(evidence, model) - *log_total;
    double weight = 0, sum_of_logs = 0;
    for (size_t start = 0; start < nodes->length; start += MSF_BATCH) {
        const size_t count = MSF_MIN(nodes->length - start, MSF_BATCH);
        double terms[MSF_BATCH], sum = 0;
        msf_model_log_values(model, nodes->x + start, nodes->z + start, count, terms);
        for (size_t i = start; i < MSF_MIN(start + count, exact.length); i++) {
            weight += exact.weights[i];
            sum_of_logs += exact.weights[i] * terms[i - start];
        }
        const double top = msf_exp_below_largest(terms, count);
        for (size_t i = 0; i < count; i++)
            sum += nodes->weights[start + i] * terms[i];
        *log_total = msf_log_add(*log_total, top + log(sum));
    }
    return with_classes(evidence, model, exact.length ? sum_of_logs / weight : 0) - *log_total;
}

/* A whole degree stands for the values from half a degree below it. */
msf_frame msf_frame_of(msf_range range, double centre, double spread, double mean)
{
    const double xmin = msf_range_x(range, range.first);
    return (msf_frame){.xmin = xmin,
                       .centre = centre,
                       .spread = spread,
                       .must_decay = range.last == MSF_UNBOUNDED,
                       .mean = mean,
                       .exponent = 1 + 1 / (centre - log(range.real ? xmin : xmin - 0.5)),
                       .rate = range.real ? 1 / (mean - xmin) : log1p(1 / (mean - xmin))};
}

msf_frame msf_evidence_frame(const msf_evidence *evidence)
{
    const msf_points *points = &evidence->points;
    double centre, spread, mean, deviation;
    msf_points_describe(points, points->z, &centre, &spread);
    msf_points_describe(points, points->x, &mean, &deviation);
    return msf_frame_of(evidence->range, centre, spread, mean);
}
