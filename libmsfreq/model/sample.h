/* Exact sampling from a model. */
#ifndef MSF_SAMPLE_H
#define MSF_SAMPLE_H

#include "data/dataset.h"
#include "model/cells.h"

/* As msf_cells_cut, but refuses a table of `items` that would have too many rows. */
msfreq_status msf_cells_for_table(msf_cells *cells, const msfreq_model *model, uint64_t items,
                                  bool within_64_bits, msfreq_error *error);

/* Appends the table of `items` draws to `rows`, splitting them among the cells by binomials. */
msfreq_status msf_draw_table(const msf_cells *cells, msf_random *random, uint64_t items,
                             msf_rows *rows, msfreq_error *error);

#endif
