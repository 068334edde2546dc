/* A file that is replaced only once its new contents are complete. */
#ifndef OUTPUT_FILE_H
#define OUTPUT_FILE_H

#include <stdbool.h>
#include <stdio.h>

typedef struct output_file {
    FILE *stream;
    const char *path;
    char *target, *draft; /* NULL for standard output, a device or a pipe, which are written to */
} output_file;

/* "-" is standard output. Both exit with a message on failure, leaving any old file as it was, as
 * does any other exit in between. One may be open at a time. */
output_file open_output(const char *path);
void close_output(output_file *file);

/* `path` may be NULL. */
bool is_standard_output(const char *path);

/* Exits as bad usage if `path`, which may be NULL, is one of the files that the command reads. */
void refuse_to_overwrite(const char *path, char *const *inputs, size_t input_count);

#endif
