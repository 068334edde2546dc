/* The options that every command with input files shares, and reading by them. */
#ifndef INPUT_OPTIONS_H
#define INPUT_OPTIONS_H

#include <argp.h>
#include <msfreq.h>

typedef struct input_options {
    msfreq_reader *reader; /* holds most of the settings */
    msfreq_degree degree;
    double unit; /* 0 if none was given */
    int64_t shift;
    uint32_t threads; /* 0 for one on each processor */
    bool quiet, top_coded;
    char **paths; /* the FILE arguments: at least one, and "-" is standard input */
    size_t path_count;
    char *column_name; /* each read writes here the name of its column of values, or "" */
} input_options;

/* A child parser, which also takes the FILE arguments. At ARGP_KEY_INIT the parent points its
 * state->child_inputs[] entry at an input_options. Its option keys are from 0x1000 to 0x10ff. */
extern const struct argp input_argp;

void release_input_options(input_options *options);

/* Reads `paths` as one dataset, shifted and top-coded as asked, and says on stderr what was read
 * and skipped. Exits with the message if that fails. The caller frees the dataset. */
msfreq_dataset *read_dataset(const input_options *options, char *const *paths, size_t path_count);

/* The same, but bad input gives NULL with the cause in `failure`, and no rows an empty dataset. */
msfreq_dataset *try_read_dataset(const input_options *options, char *const *paths,
                                 size_t path_count);

/* The same for all the files as events, which the caller frees. */
msfreq_events *read_events(const input_options *options);

/* The two halves of read_dataset, for a command that wants the keys or both degrees. */
msfreq_reading *read_input(const input_options *options, char *const *paths, size_t path_count);
msfreq_dataset *shifted_dataset(const input_options *options, const msfreq_reading *reading,
                                msfreq_degree degree);

#endif
