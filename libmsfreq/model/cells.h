/* A model's range cut into cells, each so level that a uniform draw in it is mostly accepted, and
 * holding either one degree or only a few items. Sampling and quantiles start from them. */
#ifndef MSF_CELLS_H
#define MSF_CELLS_H

#include "model/model.h"
#include "numeric/binomial.h"

typedef struct msf_cell {
    uint64_t first, last;
    double mass, below, above; /* the probability of the cell, and of the degrees on each side */
    double log_highest;        /* of the shape in the cell */
    double level;              /* its lowest value over its highest */
    msf_chance chance;         /* of this cell, for an item in no earlier one */
} msf_cell;

typedef struct msf_cells {
    const msfreq_model *model;
    size_t length, capacity;
    msf_cell *at;
} msf_cells;

/* Cuts cells fit for about `items` items. Degrees past 64 bits are the `above` of the last cell or,
 * with `within_64_bits`, are left out. Release the cells even after a failure. */
msfreq_status msf_cells_cut(msf_cells *cells, const msfreq_model *model, double items,
                            bool within_64_bits, msfreq_error *error);

void msf_cells_release(msf_cells *cells);

#endif
