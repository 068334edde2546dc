/* The names in a table's header, kept to know the header when it comes again, as it does in files
 * that were joined. */
#ifndef MSF_COLUMN_NAMES_H
#define MSF_COLUMN_NAMES_H

#include "input/parse/dialect.h"

enum {
    MSF_NAME_FILTER_SIZE = 1024
};

/* Start one as {}. */
typedef struct msf_column_names {
    msf_slice *names; /* of each column, in one block with their text; NULL if there is no header */
    size_t width;
    bool has_numbers;                  /* some name is one, such as a year */
    bool filter[MSF_NAME_FILTER_SIZE]; /* set at each name's place */
} msf_column_names;

typedef enum msf_repeat {
    MSF_NO_REPEAT,
    MSF_REPEAT_IN_ORDER,
    MSF_REPEAT_REORDERED
} msf_repeat;

/* Copies `width` names, which lie `stride` bytes apart. Returns false if memory runs out. */
bool msf_keep_names(msf_column_names *kept, const msf_slice *names, size_t stride, size_t width);

/* A hash of a cell that is not empty. It is the same in any case of the cell's ASCII letters. */
static inline size_t msf_name_place(msf_slice cell)
{
    return (cell.length * 67 + (size_t)(cell.text[0] & 31) * 32 +
            (size_t)(cell.text[cell.length - 1] & 31) * 3) %
           MSF_NAME_FILTER_SIZE;
}

/* The column, from 1, that has this name; or 0. */
size_t msf_column_named(const msf_column_names *kept, msf_slice cell);

/* Whether the `count` fields of a row are the header's names, in any letter case or quoting. */
msf_repeat msf_repeats_names(const msf_column_names *kept, const msf_field *fields, size_t count);

#endif
