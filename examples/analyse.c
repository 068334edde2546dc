/* Prints the verdict of "msfreq fit" on a file, and saves its JSON. */
#include <msfreq.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    msfreq_error *error = msfreq_error_new();
    msfreq_reader *reader = msfreq_reader_new();
    msfreq_fitter *fitter = msfreq_fitter_new();
    msfreq_dataset *data;
    msfreq_analysis *analysis;

    if (argc != 3)
        return fputs("usage: analyse DATA FIT.json\n", stderr), 2;
    if (msfreq_reader_read_file(reader, argv[1], &data, error) ||
        msfreq_fitter_analyse(fitter, NULL, data, argv[1], &analysis, error))
        return fprintf(stderr, "%s\n", msfreq_error_message(error)), 1;
    puts(msfreq_analysis_verdict(analysis));

    FILE *saved = fopen(argv[2], "w");
    if (!saved || fputs(msfreq_analysis_json(analysis), saved) < 0 || fclose(saved))
        return perror(argv[2]), 1;
}
