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
    {"self-loop", "self-loops", MSFREQ_SKIP_LOOP, false},
    {"repeated pair", "repeated pairs", MSFREQ_SKIP_REPEAT, false},
};

/* Returns whether a skipped row might have been data. */
static bool list_skipped(FILE *text, const msfreq_reading *reading)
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
        serious |= reasons[i].may_be_data;
        joint = ",";
    }
    return serious;
}

void give_account(const msfreq_reading *reading, char *const *paths, size_t path_count, bool quiet)
{
    char *line = NULL;
    size_t length;
    FILE *text = allocated(open_memstream(&line, &length));
    if (path_count == 1)
        fputs(strcmp(paths[0], "-") == 0 ? "stdin" : paths[0], text);
    else
        fprintf(text, "%zu files", path_count);

    uint64_t rows = msfreq_reading_rows(reading);
    bool empty = rows == 0 && msfreq_reading_skipped(reading, MSFREQ_SKIP_LOOP) == 0;
    if (empty)
        fputs(": there is no data", text);
    else
        fprintf(text, ": read %" PRIu64 " %s%s as %s", rows,
                msfreq_reading_format(reading) == MSFREQ_FORMAT_TEXT ? "word" : "row",
                rows == 1 ? "" : "s", msfreq_reading_description(reading));
    bool serious = list_skipped(text, reading);
    fclose(text);
    if (empty || serious || !quiet)
        note("%s", (char *)allocated(line));
    free(line);
    if (empty)
        exit(EXIT_BAD_INPUT);
}
