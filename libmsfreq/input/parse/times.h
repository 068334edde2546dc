/* The cells of a column of times, which are all numbers or all dates. */
#ifndef MSF_TIMES_H
#define MSF_TIMES_H

#include "input/parse/layout.h"

/* Sets the time's rank. Returns false if the cell is missing, or is not a time of this column.
 * `clock` is its time of day if that has a cell of its own, and else empty. */
bool msf_read_time(msf_slice text, msf_slice clock, const msf_wanted *wanted, uint64_t *rank);

/* Turns whole numbers into ranks. Returns false if they are not times of this column. */
bool msf_rank_integers(const msf_wanted *wanted, uint64_t *integers, size_t length);

/* Says why msf_read_time failed. */
msfreq_status msf_refuse_time(msf_slice text, msf_slice clock, const msf_wanted *wanted,
                              msfreq_error *error);

/* Whether the cell is written as a date, even one that cannot be read. */
bool msf_looks_like_date(msf_slice text);

#endif
