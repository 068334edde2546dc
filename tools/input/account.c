#include "input/account.h"

#include "messages.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *one, *many;
    msfreq_skip reason;
    bool may_be_data;
} reasons[] = {
    {"title line", "title lines", MSFREQ_SKIP_TITLE, true},
    {"header", "headers", MSFREQ_SKIP_HEADER, false},
    {"comment", "comments", MSFREQ_SKIP_COMMENT, false},
    {"blank line", "blank lines", MSFREQ_SKIP_BLANK, false},
    {"row with a missing value", "rows with a missing value", MSFREQ_SKIP_MISSING, true},
    {"total", "totals", MSFREQ_SKIP_TOTAL, true},
    {"comment that has the shape of a row", "comments that have the shape of a row",
     MSFREQ_SKIP_COMMENTED_ROW, true},
    {"link to -1, whose source is kept", "links to -1, whose sources are kept",
     MSFREQ_SKIP_LONE_NODE, true},
    {"self-loop", "self-loops", MSFREQ_SKIP_LOOP, false},
    {"repeated pair", "repeated pairs", MSFREQ_SKIP_REPEAT, false},
};

/* Returns whether a skipped row might have been data. */
static bool list_skipped(FILE *text, const msfreq_reading *reading, size_t path_count)
{
    bool serious = false;
    const char *joint = "; skipped";
    for (size_t i = 0; i < sizeof reasons / sizeof *reasons; i++) {
        uint64_t rows = msfreq_reading_skipped(reading, reasons[i].reason);
        if (rows == 0)
            continue;
        fprintf(text, "%s %" PRIu64 " %s", joint, rows,
                rows == 1 ? reasons[i].one : reasons[i].many);
        if (reasons[i].may_be_data)
            fprintf(text, " (%s %s)", rows == 1 ? "at" : "the first at",
                    msfreq_reading_first_skipped(reading, reasons[i].reason));
        serious |= reasons[i].may_be_data ||
                   (reasons[i].reason == MSFREQ_SKIP_HEADER && rows > path_count);
        joint = ",";
    }
    return serious;
}

/* Says what is unusual about a dataset of numbers. Returns whether some items were left out. */
static bool describe_dataset(FILE *text, const msfreq_reading *reading)
{
    const msfreq_format format = msfreq_reading_format(reading);
    if (format != MSFREQ_FORMAT_VALUES && format != MSFREQ_FORMAT_HISTOGRAM &&
        format != MSFREQ_FORMAT_CLASSES)
        return false;
    msfreq_dataset *dataset;
    check(msfreq_reading_dataset(reading, MSFREQ_DEGREE_DEFAULT, &dataset, failure));
    const uint32_t traits = msfreq_dataset_traits(dataset);
    const uint64_t left_out = format == MSFREQ_FORMAT_CLASSES || (traits & MSFREQ_DATASET_REAL)
                                  ? msfreq_dataset_zeros(dataset)
                                  : 0;
    msfreq_dataset_free(dataset);
    if (traits & MSFREQ_DATASET_REAL)
        fputs("; the values are real", text);
    if (traits & MSFREQ_DATASET_FRACTIONAL)
        fputs("; the counts have fractions", text);
    if (left_out)
        fprintf(text, "; left out %" PRIu64 " %s%s %s", left_out,
                format == MSFREQ_FORMAT_CLASSES ? "item" : "value", left_out == 1 ? "" : "s",
                format == MSFREQ_FORMAT_CLASSES ? "in a class that starts at 0 or below"
                                                : "of 0 or less");
    return left_out > 0;
}

bool has_rows(const msfreq_reading *reading)
{
    return msfreq_reading_rows(reading) || msfreq_reading_skipped(reading, MSFREQ_SKIP_LOOP) ||
           msfreq_reading_skipped(reading, MSFREQ_SKIP_LONE_NODE);
}

void give_account(const msfreq_reading *reading, char *const *paths, size_t path_count, double unit,
                  bool quiet)
{
    char *line = nullptr;
    size_t length;
    FILE *text = allocated(open_memstream(&line, &length));
    if (path_count == 1)
        fputs(strcmp(paths[0], "-") == 0 ? "stdin" : paths[0], text);
    else
        fprintf(text, "%zu files", path_count);

    uint64_t rows = msfreq_reading_rows(reading);
    bool empty = !has_rows(reading);
    if (empty)
        fputs(": there is no data", text);
    else
        fprintf(text, ": read %" PRIu64 " %s%s as %s", rows,
                msfreq_reading_format(reading) == MSFREQ_FORMAT_TEXT ? "word" : "row",
                rows == 1 ? "" : "s", msfreq_reading_description(reading));
    if (unit != 0)
        fprintf(text, ", in units of %.15g", unit);
    bool serious = list_skipped(text, reading, path_count);
    serious |= describe_dataset(text, reading);
    fclose(text);
    if (empty || serious || !quiet)
        note("%s", (char *)allocated(line));
    free(line);
}
