#include "commands.h"
#include "messages.h"
#include "tail/question.h"
#include "values.h"

#include <string.h>

static const struct argp_option OPTIONS[] = {
    {nullptr, 0, nullptr, 0, "The tests:", 1},
    {"replicates", OPTION_REPLICATES, "R", 0, "the permutations (default: 999)", 0},
    LEVEL_OPTION,
    SEED_OPTION,
    JSON_OPTION,
    {0},
};

static void fill_table(const msfreq_analysis *analysis, table *figures)
{
    static const char *const COLUMNS[] = {"<dataset", "items", "largest", "xmin",
                                          "in tail",  "alpha", "error"};
    for (size_t i = 0; i < sizeof COLUMNS / sizeof *COLUMNS; i++)
        add_column(figures, COLUMNS[i]);
    for (size_t i = 0; i < 2; i++) {
        add_cell(figures, "%s: %s", i ? "B" : "A", text_at(analysis, "datasets/%zu/name", i));
        add_items(figures, number_at(analysis, "datasets/%zu/items", i));
        add_number(figures,
                   number_at(analysis, "datasets/%zu/max_degree", i) *
                       number_at(analysis, "datasets/%zu/unit", i),
                   9);
        add_number(figures, number_at(analysis, "exponent/tails/%zu/xmin", i), 9);
        add_items(figures, number_at(analysis, "exponent/tails/%zu/items", i));
        add_decimal(figures, number_at(analysis, "exponent/tails/%zu/alpha", i), 3);
        add_decimal(figures, number_at(analysis, "exponent/tails/%zu/standard_error", i), 3);
    }
}

int compare_command(int argc, char **argv)
{
    question self;
    start_question(&self, argc, argv, OPTIONS, "A B",
                   "Test whether two independent samples differ in their distributions, and in "
                   "their tails' exponents. The view is ccdf.");
    char *const *paths = self.input.paths;
    if (self.input.path_count != 2)
        die(EXIT_BAD_USAGE, "compare takes two files, A and B, not %zu", self.input.path_count);
    if (strcmp(paths[0], "-") == 0 && strcmp(paths[1], "-") == 0)
        die(EXIT_BAD_USAGE, "only one of A and B can be standard input");
    msfreq_dataset *first = read_dataset(&self.input, paths, 1),
                   *second = read_dataset(&self.input, paths + 1, 1);
    msfreq_analysis *analysis;
    const msfreq_status status = msfreq_fitter_analyse_difference(
        self.fitter, first, input_name(paths[0]), second, input_name(paths[1]), &analysis, failure);
    msfreq_dataset_free(first);
    msfreq_dataset_free(second);
    answer_question(&self, status, &analysis, fill_table);
    return 0;
}
