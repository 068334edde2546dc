/* A progress bar on stderr, which appears only on a terminal, once the work has taken a while. */
#ifndef PROGRESS_BAR_H
#define PROGRESS_BAR_H

#include <stdint.h>

typedef struct progress_bar {
    const char *activity; /* NULL if it is not to be shown */
    bool counts_bytes;
    double next_drawing; /* in seconds */
    bool drawn;
} progress_bar;

progress_bar start_progress_bar(const char *activity, bool counts_bytes, bool quiet);

/* A msfreq_progress_fn, whose context is a progress_bar. */
int32_t draw_progress_bar(void *context, uint64_t done, uint64_t total);

void clear_progress_bar(progress_bar *bar);

#endif
