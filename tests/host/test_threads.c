/* What a host's own threads and processes may do. CI runs it under the thread sanitizer. */
#include "analysis.h"

#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    USERS = 4
};

typedef struct user {
    const msfreq_fitter *fitter;
    const msfreq_analyser *analyser;
    const msfreq_dataset *dataset;
    const msfreq_fit *fit;
    msfreq_status status;
    double digest;
} user;

static msfreq_status use_shared_results(user *self)
{
    msfreq_fit *again;
    msfreq_attachment *rule;
    msfreq_simulator *simulator = msfreq_simulator_new();
    msfreq_status status =
        msfreq_simulator_set_model_kernel(simulator, msfreq_fit_model(self->fit), nullptr);
    if (status == MSFREQ_OK)
        status = msfreq_simulator_advance(simulator, 20000, nullptr);
    self->digest += (double)msfreq_simulator_items(simulator);
    msfreq_simulator_free(simulator);
    STEP(status);
    STEP(msfreq_fitter_fit(self->fitter, self->dataset, MSFREQ_BETA, &again, nullptr));
    self->digest += msfreq_fit_ks(again);
    msfreq_fit_free(again);
    STEP(msfreq_analyser_analyse(self->analyser, self->fit, &rule, nullptr));
    self->digest += msfreq_attachment_exponent(rule);
    msfreq_attachment_free(rule);
    return MSFREQ_OK;
}

static void *use_library(void *context)
{
    user *self = context;
    self->status = analyse_all(self->fitter, self->analyser, &self->digest, nullptr);
    if (self->status == MSFREQ_OK)
        self->status = use_shared_results(self);
    return nullptr;
}

static void with_shared_handles(void (*test)(const user *alone))
{
    msfreq_fitter *fitter = busy_fitter(MSFREQ_LIKELIHOOD);
    msfreq_analyser *analyser = msfreq_analyser_new();
    msfreq_model *model = typical_model(MSFREQ_BETA, 1, UINT64_MAX);
    msfreq_dataset *dataset = sample_of(model, 1, 50000);
    msfreq_fit *fit = fit_of(fitter, dataset, MSFREQ_CUT_OFF);
    user alone = {.fitter = fitter, .analyser = analyser, .dataset = dataset, .fit = fit};
    use_library(&alone);
    ck_assert_int_eq(alone.status, MSFREQ_OK);
    test(&alone);
    msfreq_fit_free(fit);
    msfreq_dataset_free(dataset);
    msfreq_model_free(model);
    msfreq_analyser_free(analyser);
    msfreq_fitter_free(fitter);
}

static void use_on_threads(const user *alone)
{
    user users[USERS];
    pthread_t threads[USERS];
    for (size_t i = 0; i < USERS; i++) {
        users[i] = *alone;
        ck_assert_int_eq(pthread_create(&threads[i], nullptr, use_library, &users[i]), 0);
    }
    for (size_t i = 0; i < USERS; i++)
        pthread_join(threads[i], nullptr);
    for (size_t i = 0; i < USERS; i++)
        ck_assert(users[i].status == MSFREQ_OK && users[i].digest == alone->digest);
}

static void use_after_fork(const user *alone)
{
    const pid_t child = fork();
    if (child == 0) {
        user forked = *alone;
        use_library(&forked);
        _exit(forked.status != MSFREQ_OK || forked.digest != alone->digest);
    }
    int status;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert_int_eq(status, 0);
}

START_TEST(threads_can_share_results_and_settings)
{
    with_shared_handles(use_on_threads);
}
END_TEST

START_TEST(a_forked_child_gets_the_same_answers)
{
    with_shared_handles(use_after_fork);
}
END_TEST

Suite *test_suite(void)
{
    return SUITE("threads", threads_can_share_results_and_settings,
                 a_forked_child_gets_the_same_answers);
}
