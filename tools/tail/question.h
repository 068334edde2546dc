/* What the commands of this folder share: their options, and showing an answer. */
#ifndef QUESTION_H
#define QUESTION_H

#include "input/input_options.h"
#include "plot/plot_options.h"
#include "progress_bar.h"
#include "table.h"

/* The keys of options. Each command lists those that it takes. */
enum {
    OPTION_ITEMS = 0x2000,
    OPTION_SCALE,
    OPTION_REPLICATES,
    OPTION_LEVEL,
    OPTION_SEED,
    OPTION_JSON
};

#define LEVEL_OPTION                                                                               \
    {"level", OPTION_LEVEL, "P", 0, "the coverage of the intervals (default: 0.95)", 0}
#define SEED_OPTION {"seed", OPTION_SEED, "S", 0, "the seed (default: 1)", 0}
#define JSON_OPTION {"json", OPTION_JSON, nullptr, 0, "print JSON", 0}

typedef struct question {
    input_options input;
    plot_options plot;
    msfreq_fitter *fitter;
    progress_bar bar;
    uint64_t items;
    double *scales;
    size_t scale_count;
    bool json;
    char name[4200]; /* of all the files as one dataset */
} question;

/* Parses the command line, and checks the outputs. */
void start_question(question *self, int argc, char **argv, const struct argp_option *options,
                    const char *arguments, const char *summary);

/* The name of an input file, as people read it. */
const char *input_name(const char *path);

/* Exits with the message unless `status` is success. Otherwise it shows the analysis as was asked,
 * with `fill_table` for the figures under the verdict, and releases it and the question. */
void answer_question(question *self, msfreq_status status, msfreq_analysis **analysis,
                     void (*fill_table)(const msfreq_analysis *analysis, table *figures));

/* Adds a cell with a number of items, rounded and grouped in thousands. */
void add_items(table *figures, double items);

#endif
