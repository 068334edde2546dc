/**
 * msfreq - frequency analysis of heavy-tailed data
 *
 * Everything is computed from a frequency table, the `msfreq_dataset`. A `msfreq_reader` makes
 * one from a file and a `msfreq_counter` from a stream of keys. A `msfreq_fitter` fits a model to
 * it, and a `msfreq_analyser` derives the attachment rule behind the fit.
 *
 * Handles that hold settings come from a `_new` function, which returns NULL only when memory
 * runs out. They start with good defaults, and a refused setting changes nothing. One thread at
 * a time may change such a handle; any number may use it through a const pointer.
 *
 * Results are immutable, outlive the handles that made them, and can be shared between threads.
 * A function hands a new result over through a pointer argument, which it sets to NULL on
 * failure. The caller releases it with its `_free` function, which accepts NULL.
 *
 * A call that can fail returns a `msfreq_status`, and describes the failure in its last argument,
 * a `msfreq_error` that may be NULL. NULL for any other pointer, NaN, a value outside an enum or
 * an array that is too short gives `MSFREQ_ERROR_ARGUMENT`, unless the function says otherwise. A
 * getter that returns its value directly returns 0, NaN or NULL for a NULL handle.
 *
 * The library never prints, exits or reads the environment, keeps no global state and ignores the
 * locale. Threads that a call starts have ended when it returns. A seed fixes a random result at
 * any thread count.
 */
#ifndef MSFREQ_LIBRARY_H
#define MSFREQ_LIBRARY_H

#include <stdint.h>

#ifdef __cplusplus
#define MSFREQ_LINKAGE extern "C"
#else
#define MSFREQ_LINKAGE extern
#endif

#ifdef __GNUC__
#define MSFREQ_API MSFREQ_LINKAGE __attribute__((visibility("default")))
#else
#define MSFREQ_API MSFREQ_LINKAGE
#endif

/**
 * Follows a long call, which has finished `done` of `total` units of work; `total` is 0 when it is
 * unknown. It runs on the thread that made the call. Returning non-zero ends the call with
 * `MSFREQ_ERROR_CANCELLED`.
 */
typedef int32_t (*msfreq_progress_fn)(void *context, uint64_t done, uint64_t total);

/** Returns the version of the library that is loaded, such as "0.1.0". */
MSFREQ_API const char *msfreq_version(void);

#endif
