/* The values of options. Each function exits as bad usage, naming `option` ("--seed"), unless all
 * of `text` is a value of its kind. */
#ifndef ARGUMENTS_H
#define ARGUMENTS_H

#include <stdint.h>

/* From 0 to `most`. It may be written 1e8 or 2.5e6. */
uint64_t whole_argument(const char *option, const char *text, uint64_t most);

int64_t signed_argument(const char *option, const char *text);

/* A finite number. */
double real_argument(const char *option, const char *text);

/* A number of bytes, with an optional K, M, G or T for a power of 1024. */
uint64_t size_argument(const char *option, const char *text);

/* The position of `text` in `choices`, such as "in|out|total", counted from 0. */
int choice_argument(const char *option, const char *text, const char *choices);

#endif
