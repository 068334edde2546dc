/* What the extension module has besides the library. */
#include <msfreq.h>
#include <time.h>

typedef struct watch {
    void *listener;
    double next_report;
} watch;

static int32_t tell_listener(void *listener, uint64_t done, uint64_t total);

/* Entering Python means waiting for its global lock, so this does it ten times a second at most. */
static int32_t report_progress(void *context, uint64_t done, uint64_t total)
{
    watch *self = context;
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    const double now = (double)clock.tv_sec + 1e-9 * (double)clock.tv_nsec;
    if (now < self->next_report)
        return 0;
    self->next_report = now + 0.1;
    return tell_listener(self->listener, done, total);
}
