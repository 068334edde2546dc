/**
 * msfreq_error - why a call failed
 *
 * A call that can fail returns a status, and writes the detail to an error object if it is given
 * one. A call that succeeds leaves the object as it was. Give each thread its own.
 */
#ifndef MSFREQ_ERROR_H
#define MSFREQ_ERROR_H

#include "library.h"

/** What kind of failure a call met. Later versions may add values. */
typedef enum msfreq_status {
    MSFREQ_OK = 0,
    MSFREQ_ERROR_ARGUMENT = 1,    /* NULL, NaN, out of range, or an array that is too short */
    MSFREQ_ERROR_MEMORY = 2,      /* an allocation failed */
    MSFREQ_ERROR_IO = 3,          /* the input could not be opened, read or decompressed */
    MSFREQ_ERROR_PARSE = 4,       /* the input is not in the stated format */
    MSFREQ_ERROR_AMBIGUOUS = 5,   /* the input can be read in several ways; a setting decides */
    MSFREQ_ERROR_OVERFLOW = 6,    /* a degree, count or total does not fit in 64 bits */
    MSFREQ_ERROR_LIMIT = 7,       /* the request is past a stated limit */
    MSFREQ_ERROR_CANCELLED = 8,   /* a callback asked to stop */
    MSFREQ_ERROR_TOO_FEW = 9,     /* too few bins, degrees or events for the estimate */
    MSFREQ_ERROR_DIVERGES = 10,   /* the quantity needs a sum that is infinite */
    MSFREQ_ERROR_NO_OPTIMUM = 11, /* no finite estimate exists */
    MSFREQ_ERROR_NUMERIC = 12     /* the answer is beyond double precision */
} msfreq_status;

typedef struct msfreq_error msfreq_error;

/** Returns a fixed phrase for `status`, for callers that pass no error object. */
MSFREQ_API const char *msfreq_status_message(msfreq_status status);

/** Returns an error object that holds `MSFREQ_OK`, or NULL if memory has run out. */
MSFREQ_API msfreq_error *msfreq_error_new(void);

/** Releases `error`. */
MSFREQ_API void msfreq_error_free(msfreq_error *error);

/** Returns the status of the last call that failed with this object. */
MSFREQ_API msfreq_status msfreq_error_status(const msfreq_error *error);

/**
 * Returns one line that names the cause and, where there is one, the remedy. It starts with
 * "FILE:LINE: " when the fault is in an input. It may quote bytes of that input, so escape it as
 * you would any user's text. The string lasts until the object is next used, and is never NULL.
 */
MSFREQ_API const char *msfreq_error_message(const msfreq_error *error);

/** Returns the name of the input at fault, or "" if there is none. */
MSFREQ_API const char *msfreq_error_file(const msfreq_error *error);

/** Returns the line at fault, counted from 1, or 0 if there is none. */
MSFREQ_API uint64_t msfreq_error_line(const msfreq_error *error);

#endif
