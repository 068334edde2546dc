/* A progress bar on stderr, which appears only once a read has taken a while. */
#ifndef PROGRESS_BAR_H
#define PROGRESS_BAR_H

#include <stdbool.h>
#include <stdint.h>

typedef struct progress_bar {
    double next_drawing; /* in seconds */
    bool drawn;
} progress_bar;

progress_bar start_progress_bar(void);

/* A msfreq_progress_fn that counts bytes. Its context is a progress_bar. */
int32_t draw_progress_bar(void *context, uint64_t done, uint64_t total);

void clear_progress_bar(progress_bar *bar);

#endif
