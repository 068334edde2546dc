/* Floors under the KS distances of the candidates for xmin between two that have been fitted.
 *
 * Raising xmin drops some items. If they were just those that the model expected, its fit and its
 * gaps would stay as they are. So the gaps follow D, the share by which the dropped items differ
 * from that, and two floors come of it:
 *
 * - No gap moves by more than D times 1 + L / 2, where L² is the leverage of an item at xmin.
 * - The largest gap moves as one Newton step of the fit says it will.
 *
 * Both are of first order. So each has room to spare, and is checked without that room against the
 * fit at the far end of the run, where it is under most strain. If the first fails there, the whole
 * change is taken for a jump that may come anywhere. If the second does, it is not used. */
#ifndef MSF_NEIGHBOURS_H
#define MSF_NEIGHBOURS_H

#include "domain/ks.h"
#include "estimate/tangent.h"

/* What a fitted candidate can tell of those after it. */
typedef struct msf_anchor {
    size_t row;
    msfreq_model model;
    /* The largest gap that was found, or 0 if there is no fit. It is between the shares above
     * `key`, which the rows from `split` on have. */
    double gap;
    uint64_t key;
    size_t split;
    msf_tangent tangent;
} msf_anchor;

/* Returns the distance of a fit, as msf_ks_of_model does. It is measured in full unless a hint of
 * `ks` shows that it is over the limit. */
double msf_anchor_start(msf_anchor *anchor, msf_table table, msf_ks *ks,
                        const msf_evidence *evidence, const msfreq_model *model);

/* Raises the `floors` of the rows between two anchors. It can fail only for want of memory. */
msfreq_status msf_raise_floors(msf_table table, const double *tails, const msf_anchor *from,
                               const msf_anchor *to, double *floors);

#endif
