#include "progress_bar.h"

#include <math.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static const double first_delay = 0.5, interval = 0.1;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

progress_bar start_progress_bar(const char *activity, bool counts_bytes, bool quiet)
{
    return (progress_bar){.activity = !quiet && isatty(STDERR_FILENO) ? activity : nullptr,
                          .counts_bytes = counts_bytes,
                          .next_drawing = now() + first_delay};
}

int32_t draw_progress_bar(void *context, uint64_t done, uint64_t total)
{
    static const char full[] = "##############################";
    const int width = sizeof full - 1;
    progress_bar *bar = context;
    if (!bar->activity || now() < bar->next_drawing)
        return 0;
    bar->next_drawing = now() + interval;
    bar->drawn = true;
    fprintf(stderr, "\r%s ", bar->activity);
    if (total) {
        double share = fmin(1, (double)done / (double)total);
        fprintf(stderr, "[%-*.*s] %3.0f%% ", width, (int)(share * width), full, 100 * share);
    }
    if (bar->counts_bytes)
        fprintf(stderr, "%.0f MB", (double)done / 1e6);
    return 0;
}

void clear_progress_bar(progress_bar *bar)
{
    if (bar->drawn)
        fputs("\r\033[K", stderr);
    bar->drawn = false;
}
