#include "values.h"

#include "messages.h"

#include <stdarg.h>
#include <stdlib.h>

/* Declares `full`: the calling function's `path`, with its arguments filled in. */
#define FILL_IN_PATH(full)                                                                         \
    char full[256];                                                                                \
    va_list arguments;                                                                             \
    va_start(arguments, path);                                                                     \
    vsnprintf(full, sizeof(full), path, arguments);                                                \
    va_end(arguments)

double number_at(const msfreq_analysis *analysis, const char *path, ...)
{
    FILL_IN_PATH(full);
    return msfreq_analysis_number(analysis, full);
}

const char *text_at(const msfreq_analysis *analysis, const char *path, ...)
{
    FILL_IN_PATH(full);
    return msfreq_analysis_text(analysis, full);
}

size_t length_at(const msfreq_analysis *analysis, const char *path, ...)
{
    FILL_IN_PATH(full);
    return msfreq_analysis_length(analysis, full);
}

void print_verdict(const msfreq_analysis *analysis)
{
    char *verdict = with_flags(msfreq_analysis_verdict(analysis));
    printf("Verdict: %s\n", verdict);
    free(verdict);
}
