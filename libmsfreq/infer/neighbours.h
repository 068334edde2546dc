/* Which of the next candidates for xmin a poor fit rules out, with no need to fit them.
 *
 * Raising xmin drops some items. If they were just as many as the model expected, its fit and its
 * gaps would stay as they are. If they differ from that by a share D, each gap moves by at most D
 * times 1 + L / 2, to first order, where L² is the leverage of an item at xmin. So a candidate
 * whose distance is well above the best one keeps its neighbours out of the race until D has grown
 * large enough. */
#ifndef MSF_NEIGHBOURS_H
#define MSF_NEIGHBOURS_H

#include "estimate/evidence.h"

/* `table` and `tails` start at the model's xmin, and `margin` is how far its distance is known to
 * lie above the best. Returns how many of the next `most` rows are ruled out. */
size_t msf_count_ruled_out(msf_table table, const double *tails, const msf_evidence *evidence,
                           const msfreq_model *model, double margin, size_t most);

#endif
