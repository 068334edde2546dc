#include "base/error.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void write_place(msfreq_error *error, const char *file, uint64_t line)
{
    error->line = line;
    snprintf(error->file, sizeof error->file, "%s", file ? file : "");
    error->message[0] = '\0';
    if (file && line)
        snprintf(error->message, sizeof error->message, "%s:%" PRIu64 ": ", error->file, line);
    else if (file)
        snprintf(error->message, sizeof error->message, "%s: ", error->file);
}

void msf_describe(msfreq_error *error, msfreq_status status, const char *file, uint64_t line,
                  const char *format, ...)
{
    if (!error)
        return;
    error->status = status;
    write_place(error, file, line);
    size_t used = strlen(error->message);
    va_list arguments;
    va_start(arguments, format);
    msf_format(error->message + used, sizeof error->message - used, format, arguments);
    va_end(arguments);
}

msfreq_status msf_pass_on(const msfreq_error *failure, msfreq_error *error)
{
    if (error)
        *error = *failure;
    return failure->status;
}

const char *msfreq_status_message(msfreq_status status)
{
    static const char *const phrases[] = {
        [MSFREQ_OK] = "no error",
        [MSFREQ_ERROR_ARGUMENT] = "invalid argument",
        [MSFREQ_ERROR_MEMORY] = "out of memory",
        [MSFREQ_ERROR_IO] = "the input cannot be read",
        [MSFREQ_ERROR_PARSE] = "the input is malformed",
        [MSFREQ_ERROR_AMBIGUOUS] = "the input is ambiguous",
        [MSFREQ_ERROR_OVERFLOW] = "a number does not fit in 64 bits",
        [MSFREQ_ERROR_LIMIT] = "past a limit",
        [MSFREQ_ERROR_CANCELLED] = "cancelled",
        [MSFREQ_ERROR_TOO_FEW] = "too little data",
        [MSFREQ_ERROR_DIVERGES] = "a series diverges",
        [MSFREQ_ERROR_NO_OPTIMUM] = "no finite estimate exists",
        [MSFREQ_ERROR_NUMERIC] = "beyond double precision",
    };
    return (size_t)status < sizeof phrases / sizeof *phrases ? phrases[status] : "unknown status";
}

msfreq_error *msfreq_error_new(void)
{
    return calloc(1, sizeof(msfreq_error));
}

void msfreq_error_free(msfreq_error *error)
{
    free(error);
}

msfreq_status msfreq_error_status(const msfreq_error *error)
{
    return error ? error->status : MSFREQ_OK;
}

const char *msfreq_error_message(const msfreq_error *error)
{
    return error ? error->message : "";
}

const char *msfreq_error_file(const msfreq_error *error)
{
    return error ? error->file : "";
}

uint64_t msfreq_error_line(const msfreq_error *error)
{
    return error ? error->line : 0;
}
