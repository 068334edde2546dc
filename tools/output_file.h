/* A file that is replaced only once its new contents are complete. */
#ifndef OUTPUT_FILE_H
#define OUTPUT_FILE_H

#include <stdio.h>

typedef struct output_file {
    FILE *stream;
    const char *path;
    char *target, *draft; /* NULL for a descriptor, a device or a pipe, which is added to */
} output_file;

/* "-" is standard output. Both exit with a message on failure, leaving any old file as it was, as
 * does any other exit in between. One may be open at a time. */
output_file open_output(const char *path);
void close_output(output_file *file);

/* `path` may be NULL. */
bool is_standard_output(const char *path);

/* Call this once, before any work, with every path that the command will write and read. It exits
 * if an output is also an input, another output or standard output, or cannot be written. NULL
 * paths are passed over, and "-" is standard output or input. */
void check_output_paths(const char *const *outputs, size_t output_count, char *const *inputs,
                        size_t input_count);

#endif
