/* Reads plain values and histograms, a line at a time. */
#include "data/tally.h"
#include "input/reader.h"
#include "input/source.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct msfreq_reading {
    msf_tally tally;
    msfreq_format format;
    uint64_t rows, skipped[MSFREQ_SKIP_REPEAT + 1];
};

static msfreq_status read_line(msfreq_reading *reading, const char *line, const char *name,
                               uint64_t number, msfreq_error *error)
{
    uint64_t cells[2] = {0, 1};
    int count = 0;
    for (char *end; count < 2 && *line >= '0' && *line <= '9'; count++) {
        cells[count] = strtoull(line, &end, 10);
        line = end + strspn(end, " \t,\r\n");
    }
    if (count == 0 && number == 1) {
        reading->skipped[MSFREQ_SKIP_HEADER]++;
        return MSFREQ_OK;
    }
    if (!reading->format && count == 1)
        reading->format = MSFREQ_FORMAT_VALUES;
    if (!reading->format)
        return MSF_FAIL_AT(error, MSFREQ_ERROR_AMBIGUOUS, name, number, "give --format");
    if (*line || count != (int)reading->format)
        return MSF_FAIL_AT(error, MSFREQ_ERROR_PARSE, name, number, "not a row of this format");
    reading->rows++;
    return msf_tally_add(&reading->tally, cells[0], cells[1], error);
}

msfreq_status msfreq_reader_read(const msfreq_reader *reader, const msfreq_source *source,
                                 msfreq_reading **reading, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(reading);
    msfreq_reading *made = calloc(1, sizeof *made);
    if (!made)
        return MSF_NO_MEMORY(error);
    made->format = reader->format;
    msfreq_status status = MSFREQ_OK;
    for (size_t i = 0; i < source->length && !status; i++) {
        const msf_input *input = &source->inputs[i];
        FILE *file = input->kind == MSF_INPUT_DESCRIPTOR ? fdopen(dup(input->descriptor), "r")
                                                         : fopen(input->name, "r");
        if (!file) {
            status = MSF_FAIL_AT(error, MSFREQ_ERROR_IO, input->name, 0, "cannot be opened");
            break;
        }
        char line[4096];
        for (uint64_t number = 1; !status && fgets(line, sizeof line, file); number++)
            status = read_line(made, line, input->name, number, error);
        fclose(file);
    }
    if (status)
        msfreq_reading_free(made);
    else
        *reading = made;
    return status;
}

msfreq_status msfreq_reader_read_file(const msfreq_reader *reader, const char *path,
                                      msfreq_dataset **dataset, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(dataset);
    msfreq_source source = {&(msf_input){.name = strchr(path, *path)}, 1, 1};
    msfreq_reading *reading;
    MSF_TRY(msfreq_reader_read(reader, &source, &reading, error));
    msfreq_status status = msf_tally_dataset(&reading->tally, dataset, error);
    msfreq_reading_free(reading);
    return status;
}

void msfreq_reading_free(msfreq_reading *reading)
{
    if (reading)
        msf_tally_release(&reading->tally);
    free(reading);
}

msfreq_status msfreq_reading_dataset(const msfreq_reading *reading, msfreq_degree degree,
                                     msfreq_dataset **dataset, msfreq_error *error)
{
    MSF_REQUIRE(degree == MSFREQ_DEGREE_DEFAULT, "that degree was not counted");
    return msf_tally_dataset((msf_tally *)&reading->tally, dataset, error);
}

const char *msfreq_reading_description(const msfreq_reading *reading)
{
    return reading->format == MSFREQ_FORMAT_VALUES ? "values" : "a histogram";
}

msfreq_format msfreq_reading_format(const msfreq_reading *reading)
{
    return reading->format;
}

uint64_t msfreq_reading_rows(const msfreq_reading *reading)
{
    return reading->rows;
}

uint64_t msfreq_reading_skipped(const msfreq_reading *reading, msfreq_skip reason)
{
    return reading->skipped[reason];
}

const char *msfreq_reading_first_skipped(const msfreq_reading *reading, msfreq_skip reason)
{
    return reading->skipped[reason] ? "line 1" : "";
}
