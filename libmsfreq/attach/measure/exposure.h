/* All that the likelihood of degree alone needs from a list of events, in a few megabytes.
 *
 * Degrees are pooled in levels, and moments in eras, over each of which the events so far grow by 1
 * part in 256. Both are so fine that the error, of second order in their widths, is far below the
 * standard error. */
#ifndef MSF_EXPOSURE_H
#define MSF_EXPOSURE_H

#include "attach/measure/history.h"
#include "attach/measure/levels.h"

typedef struct msf_era {
    double attachments;
    size_t start, levels; /* of its exposures, which are those of the levels from 0 */
} msf_era;

typedef struct msf_exposure {
    uint64_t hits[MSF_LEVELS]; /* attachments to each level; level 0 has the arrivals */
    size_t levels;             /* that any item reached */
    msf_era *eras;
    size_t era_count, era_capacity;
    double *exposures; /* the items at a level, summed over the attachments of an era */
    size_t exposure_count, exposure_capacity;
    msfreq_dataset *snapshot;
    uint64_t earlier_attachments; /* before those to explain, or as initial degrees imply */
} msf_exposure;

/* `exposure` starts as {}, and is to be released even if this fails. */
msfreq_status msf_replay_events(const msf_history *history, const msf_progress *progress,
                                msf_exposure *exposure, msfreq_error *error);

void msf_exposure_release(msf_exposure *exposure);

#endif
