/* Between R and libmsfreq. R can leave any function at any time, by an error or for want of memory,
 * so every handle belongs to R's garbage collector from the moment that it is made. */
#ifndef GLUE_H
#define GLUE_H

#define R_NO_REMAP
#include <R.h>
#include <R_ext/Rdynload.h>
#include <Rinternals.h>
#include <msfreq.h>
#include <stdbool.h>

// clang-format off
#define HANDLE_KINDS(K)                                                                            \
    K(analyser) K(analysis) K(binner) K(counter) K(dataset) K(events) K(fitter) K(kernel)          \
    K(market) K(model) K(reader) K(reading) K(simulator) K(source) K(view)

/* What R calls, each with its number of arguments. */
#define ENTRY_POINTS(E)                                                                            \
    E(new_settings, 1) E(set, 3)                                                                   \
    E(dataset_from, 3) E(dataset_from_classes, 4) E(dataset_shift, 2) E(dataset_table, 1)          \
    E(dataset_top_code, 1) E(dataset_facts, 1) E(read, 3) E(events_from, 4)                        \
    E(fit, 4) E(tail, 4) E(compare, 5) E(vocabulary, 4) E(measure, 4) E(kernel_analyse, 2)         \
    E(kernel_fitness, 1) E(simulate, 3) E(advance_links, 2) E(degrees, 1) E(market, 1)             \
    E(analysis_from_json, 1) E(analysis_text, 2) E(view_names, 1) E(view, 2) E(keepsake, 2)        \
    E(kept, 1) E(free_parameters, 1) E(model, 2) E(evaluate, 3) E(sample, 3)
// clang-format on

#define ARGUMENTS_1 SEXP
#define ARGUMENTS_2 SEXP, SEXP
#define ARGUMENTS_3 SEXP, SEXP, SEXP
#define ARGUMENTS_4 SEXP, SEXP, SEXP, SEXP
#define ARGUMENTS_5 SEXP, SEXP, SEXP, SEXP, SEXP
#define DECLARE_ENTRY_POINT(name, count) SEXP r_##name(ARGUMENTS_##count);
ENTRY_POINTS(DECLARE_ENTRY_POINT)

/* For each kind, own_dataset(handle) gives it to R, and dataset_in(pointer) takes it back out. That
 * is NULL for R's NULL. */
#define DECLARE_KIND(kind)                                                                         \
    SEXP own_##kind(msfreq_##kind *handle);                                                        \
    msfreq_##kind *kind##_in(SEXP pointer);
HANDLE_KINDS(DECLARE_KIND)

bool is_kind(SEXP pointer, const char *kind);

/* R has one thread, so one error object serves every call. */
extern msfreq_error *failure;

/* Raises an R condition unless the call succeeded. After an interrupt, it raises that. */
void check(msfreq_status status);

/* Calls a function whose last arguments are a new handle and the error, and returns the handle. */
#define RETURN_MADE(kind, function, ...)                                                           \
    msfreq_##kind *made = NULL;                                                                    \
    check(function(__VA_ARGS__, &made, failure));                                                  \
    return own_##kind(made)

/* A msfreq_progress_fn that lets R notice Ctrl-C, and show progress. */
int32_t report_progress(void *context, uint64_t done, uint64_t total);

/* R has no 64-bit integers. Arrays from these last until the call from R returns. */
uint64_t whole_in(SEXP number);
uint64_t *wholes_in(SEXP numbers);
uint64_t *room_for_wholes(uint64_t length);
SEXP numbers_from(const uint64_t *wholes, uint64_t length);

/* These take NULL for R's NULL. */
const double *reals_in(SEXP numbers);
const char *text_in(SEXP text);
SEXP text_from(const char *text);

static inline uint64_t length_of(SEXP vector)
{
    return (uint64_t)Rf_xlength(vector);
}

/* Adds a vector of `length` numbers to a list, and lends them. */
double *put_numbers(SEXP list, R_xlen_t place, uint64_t length);

void register_keepsakes(DllInfo *library);

#endif
