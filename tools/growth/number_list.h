/* Lists of numbers, from an option or a file. Each function exits with a message on bad input. */
#ifndef NUMBER_LIST_H
#define NUMBER_LIST_H

#include <stddef.h>
#include <stdint.h>

typedef struct number_list {
    double *values; /* free it */
    size_t length;
} number_list;

/* "1,2.5,4". */
number_list list_argument(const char *option, const char *text);

/* "10,1,100": the numbers of items. Free them. */
uint64_t *items_argument(const char *option, const char *text, size_t *count);

/* A file as msfreq_reader_read_numbers takes it. "-" is standard input. */
number_list read_number_list(const char *path);

#endif
