/* Reporting failures, and the argument checks that public functions share. */
#ifndef MSF_ERROR_H
#define MSF_ERROR_H

#include <msfreq.h>
#include <stddef.h>

/* Fixed buffers, so that reporting a failure cannot itself fail. */
struct msfreq_error {
    msfreq_status status;
    uint64_t line;
    char file[4096];
    char message[4096 + 1024];
};

/* `error` and `file` may be NULL, and `line` 0. */
void msf_describe(msfreq_error *error, msfreq_status status, const char *file, uint64_t line,
                  const char *format, ...) __attribute__((format(printf, 5, 6), cold));

/* Passes on a failure that was described in another object. Returns its status. */
msfreq_status msf_pass_on(const msfreq_error *failure, msfreq_error *error);

/* Macros, so that static analysis sees which status comes back: `return MSF_FAIL(...)`. */
#define MSF_FAIL_AT(error, status, file, line, ...)                                                \
    (msf_describe((error), (status), (file), (line), __VA_ARGS__), (msfreq_status)(status))
#define MSF_FAIL(error, status, ...) MSF_FAIL_AT(error, status, nullptr, 0, __VA_ARGS__)
#define MSF_NO_MEMORY(error) MSF_FAIL(error, MSFREQ_ERROR_MEMORY, "out of memory")

/* Returns from the calling function if `call` fails. Only for code that holds nothing to free. */
#define MSF_TRY(call)                                                                              \
    do {                                                                                           \
        msfreq_status tried_ = (call);                                                             \
        if (tried_ != MSFREQ_OK)                                                                   \
            return tried_;                                                                         \
    } while (0)

/* The checks below return from the calling function, and report to its `error`. */
#define MSF_REQUIRE(condition, ...)                                                                \
    do {                                                                                           \
        if (!(condition))                                                                          \
            return MSF_FAIL(error, MSFREQ_ERROR_ARGUMENT, __VA_ARGS__);                            \
    } while (0)

#define MSF_REQUIRE_POINTER(pointer)                                                               \
    MSF_REQUIRE((pointer) != nullptr, "%s: %s is NULL", __func__, #pointer)

/* An empty array may be NULL. */
#define MSF_REQUIRE_ARRAY(array, length)                                                           \
    MSF_REQUIRE((array) != nullptr || (length) == 0, "%s: %s is NULL", __func__, #array)

/* Comes first in a function, so that the result is NULL after any failure. */
#define MSF_REQUIRE_RESULT(result)                                                                 \
    do {                                                                                           \
        MSF_REQUIRE_POINTER(result);                                                               \
        *(result) = nullptr;                                                                       \
    } while (0)

#define MSF_REQUIRE_CAPACITY(capacity, needed)                                                     \
    MSF_REQUIRE((capacity) >= (needed), "%s: room for %llu values, but there are %llu", __func__,  \
                (unsigned long long)(capacity), (unsigned long long)(needed))

#endif
