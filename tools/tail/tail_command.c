#include "commands.h"
#include "messages.h"
#include "tail/question.h"
#include "values.h"

#include <math.h>

static const struct argp_option OPTIONS[] = {
    {nullptr, 0, nullptr, 0, "The tail index:", 1},
    {"items", OPTION_ITEMS, "K", 0,
     "use the K largest values, as recorded (default: a double bootstrap chooses K for each "
     "estimator)",
     0},
    {"replicates", OPTION_REPLICATES, "R", 0, "the resamples of each size (default: 500)", 0},
    LEVEL_OPTION,
    SEED_OPTION,
    JSON_OPTION,
    {0},
};

static void fill_table(const msfreq_analysis *analysis, table *figures)
{
    static const char *const COLUMNS[] = {"<estimator", "xi",    "alpha",    "lower",
                                          "upper",      "items", "threshold"};
    for (size_t i = 0; i < sizeof COLUMNS / sizeof *COLUMNS; i++)
        add_column(figures, COLUMNS[i]);
    for (size_t i = 0; i < length_at(analysis, "estimates"); i++) {
        if (isnan(number_at(analysis, "estimates/%zu/xi", i)))
            continue;
        add_cell(figures, "%s", text_at(analysis, "estimates/%zu/name", i));
        for (size_t column = 1; column <= 4; column++)
            add_decimal(figures, number_at(analysis, "estimates/%zu/%s", i, COLUMNS[column]), 3);
        add_items(figures, number_at(analysis, "estimates/%zu/items", i));
        add_number(figures, number_at(analysis, "estimates/%zu/threshold", i), 7);
    }
}

int tail_command(int argc, char **argv)
{
    question self;
    start_question(&self, argc, argv, OPTIONS, "FILE...",
                   "Say whether the tail is heavy, and estimate its index in four ways. The views "
                   "are hill and ccdf.");
    msfreq_dataset *dataset = read_dataset(&self.input, self.input.paths, self.input.path_count);
    msfreq_analysis *analysis;
    const msfreq_status status =
        msfreq_fitter_analyse_tail(self.fitter, dataset, self.name, self.items, &analysis, failure);
    msfreq_dataset_free(dataset);
    answer_question(&self, status, &analysis, fill_table);
    return 0;
}
