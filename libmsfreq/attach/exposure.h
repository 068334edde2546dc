/* All that the likelihood of a kernel needs from a list of events, in a few megabytes.
 *
 * Degrees are pooled in levels: one for each degree below 64, and 32 for each doubling above.
 * Moments are pooled in eras, over each of which the events so far grow by 1 part in 256. Both are
 * so fine that the error, of second order in their widths, is far below the standard error. */
#ifndef MSF_EXPOSURE_H
#define MSF_EXPOSURE_H

#include "base/progress.h"
#include "data/events/events.h"

enum {
    MSF_LEVEL_BITS = 5,
    MSF_LEVELS = (33 - MSF_LEVEL_BITS) << MSF_LEVEL_BITS /* for any 32-bit degree */
};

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
} msf_exposure;

static inline uint64_t msf_level_first_degree(size_t level)
{
    const size_t octave = level >> MSF_LEVEL_BITS, shift = octave ? octave - 1 : 0;
    return (uint64_t)(level - (shift << MSF_LEVEL_BITS)) << shift;
}

/* `exposure` starts as {0}, and is to be released even if this fails. */
msfreq_status msf_replay_events(const msfreq_events *events, const msf_progress *progress,
                                msf_exposure *exposure, msfreq_error *error);

void msf_exposure_release(msf_exposure *exposure);

#endif
