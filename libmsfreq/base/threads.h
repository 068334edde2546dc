/* Work on several threads, all joined before the call returns. */
#ifndef MSF_THREADS_H
#define MSF_THREADS_H

#include "base/progress.h"

#include <pthread.h>

/* For a lock that is held for microseconds: a waiter spins a little before it sleeps. */
#ifdef PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP
#define MSF_BRIEF_LOCK PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP
#else
#define MSF_BRIEF_LOCK PTHREAD_MUTEX_INITIALIZER
#endif

enum {
    MSF_MAX_THREADS = 1024
};

/* Validates a thread setting, in which 0 means one for each usable processor. */
msfreq_status msf_threads_set(uint32_t *setting, uint32_t threads, msfreq_error *error);

/* The number of threads that a setting stands for. */
uint32_t msf_threads_resolve(uint32_t setting);

/* Runs `work` on up to `workers` threads at once; worker 0 is the calling thread. Fewer run under a
 * CPU quota or a limit on memory, or if a thread cannot be started, so workers must take their
 * work from a common pool. */
void msf_run_workers(uint32_t workers, void (*work)(void *context, uint32_t worker), void *context);

/* Task number `index`. No two tasks with the same `worker` run at once. */
typedef msfreq_status (*msf_task_fn)(void *context, uint64_t index, uint32_t worker,
                                     msfreq_error *error);

/* Runs tasks 0 to count - 1, reporting progress in tasks. A failure stops the rest, and the one
 * reported is that of the lowest index, so that it does not depend on the thread count. */
msfreq_status msf_run_tasks(uint64_t count, uint32_t workers, msf_task_fn task, void *context,
                            const msf_progress *progress, msfreq_error *error);

#endif
