/* msfreq count: the frequency table of the input. */
#include "commands.h"
#include "input/input_options.h"
#include "messages.h"

#include <inttypes.h>
#include <stdlib.h>

static void print_table(const msfreq_dataset *dataset)
{
    uint64_t rows = msfreq_dataset_rows(dataset);
    uint64_t *degrees = allocated(calloc(2 * rows + 1, sizeof *degrees)), *counts = degrees + rows;
    check(msfreq_dataset_table(dataset, degrees, counts, rows, failure));
    if (msfreq_dataset_zeros(dataset))
        printf("0\t%" PRIu64 "\n", msfreq_dataset_zeros(dataset));
    for (uint64_t i = 0; i < rows; i++)
        printf("%" PRIu64 "\t%" PRIu64 "\n", degrees[i], counts[i]);
    free(degrees);
}

int count_command(int argc, char **argv)
{
    static const struct argp_child children[] = {{.argp = &input_argp}, {0}};
    static const struct argp parser = {
        .args_doc = "FILE...", .doc = "Print degree<TAB>count.", .children = children};
    input_options input;
    argp_parse(&parser, argc, argv, 0, NULL, &input);
    msfreq_dataset *dataset = read_dataset(&input, input.paths, input.path_count);
    print_table(dataset);
    msfreq_dataset_free(dataset);
    release_input_options(&input);
    return EXIT_SUCCESS;
}
