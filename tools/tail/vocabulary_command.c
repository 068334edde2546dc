#include "commands.h"
#include "messages.h"
#include "tail/question.h"
#include "values.h"

static const struct argp_option OPTIONS[] = {
    {nullptr, 0, nullptr, 0, "Distinct items:", 1},
    {"scale", OPTION_SCALE, "T,...", 0,
     "for samples T times the size of this one (default: 0.1, 0.2, 0.5, 1, 2, 5 and 10, as far as "
     "can be known)",
     0},
    LEVEL_OPTION,
    JSON_OPTION,
    {0},
};

static void fill_table(const msfreq_analysis *analysis, table *figures)
{
    static const char *const COLUMNS[] = {"scale", "size", "items", "lower", "upper"};
    for (size_t i = 0; i < sizeof COLUMNS / sizeof *COLUMNS; i++)
        add_column(figures, COLUMNS[i]);
    for (size_t i = 0; i < length_at(analysis, "curve"); i++) {
        const double scale = number_at(analysis, "curve/%zu/scale", i);
        add_number(figures, scale, 6);
        add_items(figures, scale * number_at(analysis, "dataset/size"));
        add_items(figures, number_at(analysis, "curve/%zu/items", i));
        if (scale <= 1)
            finish_row(figures, "-");
        for (size_t column = 3; scale > 1 && column <= 4; column++)
            add_items(figures, number_at(analysis, "curve/%zu/%s", i, COLUMNS[column]));
    }
}

int vocabulary_command(int argc, char **argv)
{
    question self;
    start_question(&self, argc, argv, OPTIONS, "FILE...",
                   "Give the number of distinct items in a smaller or a larger sample. The view is "
                   "vocabulary.");
    msfreq_dataset *dataset = read_dataset(&self.input, self.input.paths, self.input.path_count);
    msfreq_analysis *analysis;
    const msfreq_status status = msfreq_fitter_analyse_vocabulary(
        self.fitter, dataset, self.name, self.scales, self.scale_count, &analysis, failure);
    msfreq_dataset_free(dataset);
    answer_question(&self, status, &analysis, fill_table);
    return 0;
}
