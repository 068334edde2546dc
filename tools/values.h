/* Reading the values of an analysis, by paths that are written as for printf. */
#ifndef VALUES_H
#define VALUES_H

#include <msfreq.h>
#include <stddef.h>

/* NaN, NULL and 0 stand for a value that is null or missing. */
double number_at(const msfreq_analysis *analysis, const char *path, ...)
    __attribute__((format(printf, 2, 3)));
const char *text_at(const msfreq_analysis *analysis, const char *path, ...)
    __attribute__((format(printf, 2, 3)));
size_t length_at(const msfreq_analysis *analysis, const char *path, ...)
    __attribute__((format(printf, 2, 3)));

static inline bool is_true_at(const msfreq_analysis *analysis, const char *path)
{
    return msfreq_analysis_number(analysis, path) == 1;
}

/* Prints "Verdict: " and the verdict, with the command's flags for any settings that it names. */
void print_verdict(const msfreq_analysis *analysis);

#endif
