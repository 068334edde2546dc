#include "base/threads.h"

#include "base/memory.h"
#include "base/resources.h"

#include <inttypes.h>
#include <stdatomic.h>

msfreq_status msf_threads_set(uint32_t *setting, uint32_t threads, msfreq_error *error)
{
    if (threads > MSF_MAX_THREADS)
        return MSF_FAIL(error, MSFREQ_ERROR_LIMIT, "%" PRIu32 " threads is past the limit of %d",
                        threads, MSF_MAX_THREADS);
    *setting = threads;
    return MSFREQ_OK;
}

uint32_t msf_threads_resolve(uint32_t setting)
{
    const uint32_t threads = setting ? setting : msf_usable_processors();
    return MSF_MIN(threads, MSF_MAX_THREADS);
}

typedef struct worker_thread {
    pthread_t thread;
    void (*work)(void *context, uint32_t worker);
    void *context;
    uint32_t number;
} worker_thread;

static void *start_worker(void *argument)
{
    const worker_thread *worker = argument;
    worker->work(worker->context, worker->number);
    return nullptr;
}

void msf_run_workers(uint32_t workers, void (*work)(void *context, uint32_t worker), void *context)
{
    const uint32_t affordable = workers > 1 ? msf_affordable_threads() : 1;
    workers = MSF_MIN(workers, affordable);
    worker_thread *others = workers > 1 ? msf_allocate(workers - 1, sizeof *others) : nullptr;
    uint32_t started = 0;
    for (; others && started < workers - 1; started++) {
        worker_thread *other = &others[started];
        *other = (worker_thread){.work = work, .context = context, .number = started + 1};
        if (pthread_create(&other->thread, nullptr, start_worker, other) != 0)
            break;
    }
    work(context, 0);
    for (uint32_t i = 0; i < started; i++)
        pthread_join(others[i].thread, nullptr);
    free(others);
}

typedef struct task_pool {
    uint64_t count;
    msf_task_fn task;
    void *context;
    const msf_progress *progress;
    atomic_uint_fast64_t next, finished;
    atomic_bool stopped;

    pthread_mutex_t lock; /* guards the rest */
    uint64_t failed_index;
    msfreq_status status;
    msfreq_error *error;
} task_pool;

static void record_failure(task_pool *pool, uint64_t index, const msfreq_error *failure)
{
    atomic_store(&pool->stopped, true);
    pthread_mutex_lock(&pool->lock);
    if (index < pool->failed_index) {
        pool->failed_index = index;
        pool->status = failure->status;
        if (pool->error)
            *pool->error = *failure;
    }
    pthread_mutex_unlock(&pool->lock);
}

static void take_tasks(void *context, uint32_t worker)
{
    task_pool *pool = context;
    msfreq_error failure;
    while (!atomic_load(&pool->stopped)) {
        uint64_t index = atomic_fetch_add(&pool->next, 1);
        if (index >= pool->count)
            return;
        msfreq_status status = pool->task(pool->context, index, worker, &failure);
        uint64_t finished = atomic_fetch_add(&pool->finished, 1) + 1;
        if (status == MSFREQ_OK && worker == 0)
            status = msf_progress_report(pool->progress, finished, pool->count, &failure);
        if (status != MSFREQ_OK)
            record_failure(pool, index, &failure);
    }
}

msfreq_status msf_run_tasks(uint64_t count, uint32_t workers, msf_task_fn task, void *context,
                            const msf_progress *progress, msfreq_error *error)
{
    /* Other workers may finish everything, so the callback is offered one sure chance. */
    MSF_TRY(msf_progress_report(progress, 0, count, error));
    task_pool pool = {.count = count,
                      .task = task,
                      .context = context,
                      .progress = progress,
                      .lock = PTHREAD_MUTEX_INITIALIZER,
                      .failed_index = UINT64_MAX,
                      .error = error};
    msf_run_workers((uint32_t)MSF_MIN(workers, count), take_tasks, &pool);
    pthread_mutex_destroy(&pool.lock);
    return pool.status;
}
