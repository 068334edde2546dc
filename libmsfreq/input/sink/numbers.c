#include "input/sink/numbers.h"

#include "data/tally.h"
#include "data/values.h"

#include <math.h>

/* Rows that cannot be added up until all are known: classes, and those of a histogram that is not
 * of whole numbers. */
typedef struct kept_rows {
    double *columns[3];
    size_t length, capacities[3];
} kept_rows;

enum {
    VALUES,
    COUNTS,
    UPPER_EDGES
};

typedef struct msf_number_worker {
    alignas(64) msf_tally whole;
    msf_tally real;
    kept_rows kept;
    size_t charged; /* bytes */
} number_worker;

msfreq_status msf_numbers_start(msf_numbers *numbers, const msfreq_reader *reader,
                                msfreq_format format, uint32_t workers, msfreq_error *error)
{
    numbers->format = format;
    numbers->real = reader->real;
    numbers->unit = reader->unit;
    numbers->budget.limit = reader->memory_limit;
    numbers->workers = aligned_alloc(alignof(number_worker), workers * sizeof(number_worker));
    if (!numbers->workers)
        return MSF_NO_MEMORY(error);
    memset(numbers->workers, 0, workers * sizeof(number_worker));
    numbers->worker_count = workers;
    return MSFREQ_OK;
}

static msfreq_status keep_row(kept_rows *kept, double value, double count, double upper,
                              msfreq_error *error)
{
    const double cells[] = {[VALUES] = value, [COUNTS] = count, [UPPER_EDGES] = upper};
    for (size_t i = 0; i < MSF_LENGTH(cells); i++) {
        if (!msf_reserve(&kept->columns[i], &kept->capacities[i], kept->length + 1, sizeof *cells))
            return MSF_NO_MEMORY(error);
        kept->columns[i][kept->length] = cells[i];
    }
    kept->length++;
    return MSFREQ_OK;
}

static msfreq_status add_rows(msf_numbers *numbers, number_worker *self, const msf_batch *batch,
                              msfreq_error *error)
{
    const uint64_t *integers = batch->columns[MSF_COLUMN].integers;
    const double *reals = batch->reals[MSF_COLUMN], *upper = batch->reals[MSF_TO];
    if (numbers->format == MSFREQ_FORMAT_VALUES)
        return reals ? msf_tally_add_reals(&self->real, reals, batch->rows, error)
                     : msf_tally_add_degrees(&self->whole, integers, batch->rows, error);
    for (size_t i = 0; i < batch->rows; i++) {
        if (numbers->format == MSFREQ_FORMAT_LAW)
            MSF_TRY(msf_tally_add(&self->whole, numbers->next_degree++, integers[i], error));
        else if (reals || batch->reals[MSF_WEIGHT])
            MSF_TRY(keep_row(&self->kept, msf_batch_number(batch, MSF_COLUMN, i),
                             msf_batch_number(batch, MSF_WEIGHT, i), upper ? upper[i] : NAN,
                             error));
        else
            MSF_TRY(msf_tally_add(&self->whole, integers[i], batch->columns[MSF_WEIGHT].integers[i],
                                  error));
    }
    return MSFREQ_OK;
}

static msfreq_status take_batch(void *context, uint32_t worker, const msf_batch *batch,
                                msfreq_error *error)
{
    msf_numbers *numbers = context;
    number_worker *self = &numbers->workers[worker];
    MSF_TRY(add_rows(numbers, self, batch, error));
    const size_t charged = self->charged;
    const size_t bytes = msf_tally_bytes(&self->whole) + msf_tally_bytes(&self->real) +
                         3 * self->kept.capacities[0] * sizeof(double);
    self->charged = MSF_MAX(bytes, charged);
    return bytes > charged ? msf_budget_charge(&numbers->budget, bytes - charged, error)
                           : MSFREQ_OK;
}

msf_consumer msf_numbers_consumer(msf_numbers *numbers)
{
    return (msf_consumer){take_batch, numbers};
}

/* Moves the whole numbers among the others, which have proved not to be whole. */
static msfreq_status convert_wholes(number_worker *all, msfreq_error *error)
{
    msf_rows rows = {};
    msfreq_status status = msf_tally_rows(&all->whole, &rows, error);
    for (size_t i = 0; i < rows.length && status == MSFREQ_OK; i++) {
        const double value = (double)rows.degrees[i];
        status = all->kept.length
                     ? keep_row(&all->kept, value, (double)rows.counts[i], NAN, error)
                     : msf_tally_add(&all->real, msf_real_key(value), rows.counts[i], error);
    }
    msf_rows_release(&rows);
    return status;
}

/* Settles what the labels leave open, and returns the upper edges, or NULL if each class runs up to
 * the next. A bare number among ranges is a class of that one value. "Over 9" starts at 10 after
 * "5-9", but at 9 if the classes share their edges or are real. */
static const double *settle_edges(kept_rows *kept, bool real)
{
    double *lower = kept->columns[VALUES], *upper = kept->columns[UPPER_EDGES], *over = nullptr;
    double top_lower = -INFINITY, top_upper = -INFINITY, next_upper = -INFINITY;
    bool has_ranges = false;
    for (size_t i = 0; i < kept->length; i++) {
        has_ranges |= upper[i] > 0 && isfinite(upper[i]);
        upper[i] = isnan(upper[i]) ? lower[i] : upper[i];
        if (isinf(upper[i])) {
            over = &lower[i];
        } else {
            next_upper = fmax(next_upper, fmin(top_upper, upper[i]));
            top_upper = fmax(top_upper, upper[i]);
            top_lower = fmax(top_lower, lower[i]);
            real |= !msf_is_whole(lower[i]) || !msf_is_whole(upper[i]);
        }
    }
    if (over && !msf_is_whole(*over) && msf_is_whole(nextafter(*over, 0))) {
        *over = nextafter(*over, 0);
        *over += !real && *over == top_upper && next_upper != top_lower;
    }
    return has_ranges ? upper : nullptr;
}

static msfreq_status make_dataset(msf_numbers *numbers, msfreq_dataset **dataset,
                                  msfreq_error *error)
{
    number_worker *all = numbers->workers;
    kept_rows *kept = &all->kept;
    if (numbers->format == MSFREQ_FORMAT_CLASSES) {
        const double *upper = settle_edges(kept, numbers->real);
        return msfreq_dataset_from_classes(kept->columns[VALUES], upper, kept->columns[COUNTS],
                                           kept->length, numbers->real, dataset, error);
    }
    if (!kept->length && !numbers->real && !msf_tally_bytes(&all->real))
        return msf_tally_dataset_of_kind(&all->whole, &msf_whole_kind, numbers->worker_count,
                                         dataset, error);
    MSF_TRY(convert_wholes(all, error));
    return kept->length ? msfreq_dataset_from_values(kept->columns[VALUES], kept->columns[COUNTS],
                                                     kept->length, numbers->real, dataset, error)
                        : msf_tally_dataset_of_kind(&all->real, &msf_real_kind,
                                                    numbers->worker_count, dataset, error);
}

msfreq_status msf_numbers_finish(msf_numbers *numbers, msfreq_dataset **dataset,
                                 msfreq_error *error)
{
    number_worker *all = numbers->workers;
    for (number_worker *other = all + 1; other < all + numbers->worker_count; other++) {
        MSF_TRY(msf_tally_merge(&all->whole, &other->whole, error));
        MSF_TRY(msf_tally_merge(&all->real, &other->real, error));
        double *const *columns = other->kept.columns;
        for (size_t i = 0; i < other->kept.length; i++)
            MSF_TRY(keep_row(&all->kept, columns[VALUES][i], columns[COUNTS][i],
                             columns[UPPER_EDGES][i], error));
    }
    const msfreq_status status = make_dataset(numbers, dataset, error);
    if (status == MSFREQ_OK && numbers->unit != 0)
        (*dataset)->kind.unit = numbers->unit;
    /* What a constructor calls a bad argument, such as classes that overlap, came from the input.
     */
    if (status == MSFREQ_ERROR_ARGUMENT && error)
        error->status = MSFREQ_ERROR_PARSE;
    return status == MSFREQ_ERROR_ARGUMENT ? MSFREQ_ERROR_PARSE : status;
}

void msf_numbers_release(msf_numbers *numbers)
{
    for (number_worker *worker = numbers->workers; numbers->worker_count;
         worker++, numbers->worker_count--) {
        msf_tally_release(&worker->whole);
        msf_tally_release(&worker->real);
        for (size_t i = 0; i < MSF_LENGTH(worker->kept.columns); i++)
            free(worker->kept.columns[i]);
    }
    free(numbers->workers);
}
