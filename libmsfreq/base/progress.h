/* The caller's progress callback. */
#ifndef MSF_PROGRESS_H
#define MSF_PROGRESS_H

#include "base/error.h"

typedef struct msf_progress {
    msfreq_progress_fn report; /* may be NULL */
    void *context;
} msf_progress;

/* Only for the thread that made the public call. `progress` may be NULL. */
static inline msfreq_status msf_progress_report(const msf_progress *progress, uint64_t done,
                                                uint64_t total, msfreq_error *error)
{
    if (progress && progress->report && progress->report(progress->context, done, total) != 0)
        return MSF_FAIL(error, MSFREQ_ERROR_CANCELLED, "cancelled");
    return MSFREQ_OK;
}

#endif
