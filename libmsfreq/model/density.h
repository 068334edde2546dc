/* The distribution of a real model: its tails, their inverse, and sorted draws.
 *
 * The range of z is cut into cells in which the density is nearly level, and so a short rule
 * integrates any part of a cell to full precision. */
#ifndef MSF_DENSITY_H
#define MSF_DENSITY_H

#include "base/random.h"
#include "data/dataset.h"
#include "model/model.h"

typedef struct msf_density_edge {
    double z, log_height; /* of the density of z */
    double below, above;  /* the probability on each side */
} msf_density_edge;

typedef struct msf_density {
    const msfreq_model *model;
    double tail_index; /* alpha - 1 of a power law with no end, which needs no cells; or else 0 */
    size_t length, capacity;
    msf_density_edge *edges;
} msf_density;

/* Release it even after a failure. */
msfreq_status msf_density_start(msf_density *density, const msfreq_model *model,
                                msfreq_error *error);
void msf_density_release(msf_density *density);

/* Writes the probability above, or below, each of up to MSF_BATCH values. */
void msf_density_tails(const msf_density *density, const double *values, size_t length, bool above,
                       double *results);

/* Writes the value that has each of up to MSF_BATCH probabilities below it and above it. Both are
 * given, as only the smaller has all its digits. A value past the largest double is infinite. */
void msf_density_invert(const msf_density *density, const double *below, const double *above,
                        size_t length, double *values);

/* Fails if `items` draws are too many to hold. */
msfreq_status msf_check_real_draws(uint64_t items, msfreq_error *error);

/* Replaces ascending values by what would be written down for them, still ascending. */
typedef void (*msf_record_fn)(const void *recorder, double *values, size_t length);

/* Appends the table of `items` draws to `rows`, in linear time. `record` may be NULL. */
msfreq_status msf_draw_sorted(const msf_density *density, msf_random *random, size_t items,
                              msf_record_fn record, const void *recorder, msf_rows *rows,
                              msfreq_error *error);

msfreq_status msf_sample_real_dataset(const msfreq_model *model, msf_random *random, uint64_t items,
                                      msfreq_dataset **dataset, msfreq_error *error);

#endif
