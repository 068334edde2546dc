/* What a model says of the rows of a table, whether they are whole numbers, real values or classes.
 */
#ifndef MSF_ROW_MASS_H
#define MSF_ROW_MASS_H

#include "base/memory.h"
#include "model/model.h"

/* The last key of a row that lies in the model's range. */
static inline uint64_t msf_row_end(msf_table table, size_t row, const msfreq_model *model)
{
    const uint64_t key = table.degrees[row];
    return table.kind->classes ? MSF_MIN(msf_class_end(table.kind, key), model->xmax) : key;
}

/* The probability of the keys from `first` to `last`. It is much quicker than the series engine
 * where the shape is nearly level, as between the neighbouring rows of a large table. */
double msf_probability_between(const msfreq_model *model, uint64_t first, uint64_t last);

/* The logarithm of the sum of the shape over a row. An exact real value has none. */
double msf_row_log_mass(msf_table table, size_t row, const msfreq_model *model);

/* The log-likelihood of one item in each of up to MSF_BATCH rows from `start`: a probability, or
 * for an exact real value a density in the data's own units. Returns how many rows it did. */
size_t msf_row_log_probabilities(msf_table table, size_t start, const msfreq_model *model,
                                 double *logs);

/* The sum of those over the stored counts. */
double msf_log_likelihood(msf_table table, const msfreq_model *model);

#endif
