/* Reads a file of values into a dataset, and prints its items and its distinct values. */
#include <inttypes.h>
#include <msfreq.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    msfreq_error *error = msfreq_error_new();
    msfreq_reader *reader = msfreq_reader_new();
    msfreq_dataset *dataset;
    const msfreq_status status = msfreq_reader_read_file(reader, argv[argc - 1], &dataset, error);
    if (status == MSFREQ_OK)
        printf("%" PRIu64 "\t%" PRIu64 "\n", msfreq_dataset_items(dataset),
               msfreq_dataset_rows(dataset));
    else
        fprintf(stderr, "%s\n", msfreq_error_message(error));
    msfreq_dataset_free(dataset);
    msfreq_reader_free(reader);
    msfreq_error_free(error);
    return status != MSFREQ_OK;
}
