/* Whether a line has the shape of a row of its table, and what it is if it has not. */
#ifndef MSF_ROW_SHAPE_H
#define MSF_ROW_SHAPE_H

#include "input/parse/layout.h"

/* Sets `skip` to the reason why a row is not data, or to -1. Fails if the row is neither data nor
 * something to skip, or if it contradicts the start of the input. `fields` reaches one past the
 * width and every wanted column. */
msfreq_status msf_sort_out_row(const msf_layout *layout, const msf_row *row,
                               const msf_field *fields, int *skip, msfreq_error *error);

/* Fails if a row of several lines looks like several rows that a stray quote has joined. */
msfreq_status msf_check_quoted_lines(const msf_layout *layout, const msf_row *row,
                                     msfreq_error *error);

#endif
