#include "input/settings/checks.h"

#include "base/memory.h"

#include <string.h>

const char *msf_role_setting(msf_role role)
{
    static const char *const names[MSF_ROLES] = {"column", "weight", "from", "to", "time"};
    return names[role];
}

const char *msf_format_name(msfreq_format format)
{
    static const char *const names[] = {"",      "values", "histogram", "keys",
                                        "edges", "text",   "law",       "classes"};
    return names[format];
}

static const char *edge_setting(const msfreq_reader *reader)
{
    const bool has_ends = reader->format != MSFREQ_FORMAT_CLASSES;
    return reader->degree                           ? "`degree`"
           : reader->graph                          ? "`graph`"
           : has_ends && *reader->columns[MSF_FROM] ? "`from`"
           : has_ends && *reader->columns[MSF_TO]   ? "`to`"
           : reader->drop_loops                     ? "`drop_loops`"
           : reader->unique                         ? "`unique`"
                                                    : nullptr;
}

static const char *table_setting(const msfreq_reader *reader)
{
    return *reader->columns[MSF_COLUMN] ? "`column`"
           : reader->delimiter          ? "`delimiter`"
           : reader->decimal            ? "`decimal`"
           : reader->header             ? "`header`"
           : reader->literal            ? "`literal`"
                                        : nullptr;
}

msfreq_format msf_implied_format(const msfreq_reader *reader, const char *name)
{
    static const char *const endings[] = {".indegree", ".outdegree", ".indegree.gz",
                                          ".outdegree.gz"};
    if (reader->format)
        return reader->format;
    if (edge_setting(reader))
        return MSFREQ_FORMAT_EDGES;
    for (size_t i = 0; i < MSF_LENGTH(endings); i++) {
        size_t length = strlen(endings[i]);
        if (strlen(name) >= length && strcmp(name + strlen(name) - length, endings[i]) == 0)
            return MSFREQ_FORMAT_LAW;
    }
    return MSFREQ_FORMAT_AUTO;
}

msfreq_status msf_check_settings(const msfreq_reader *reader, msfreq_format format,
                                 msfreq_error *error)
{
    const bool weighted = *reader->columns[MSF_WEIGHT];
    const bool keyed = format == MSFREQ_FORMAT_KEYS || format == MSFREQ_FORMAT_EDGES;
    const bool has_counts = format == MSFREQ_FORMAT_HISTOGRAM || format == MSFREQ_FORMAT_CLASSES;
    const char *idle = format == MSFREQ_FORMAT_EDGES ? nullptr : edge_setting(reader);
    if (!idle && format == MSFREQ_FORMAT_TEXT)
        idle = table_setting(reader);
    if (!idle && weighted && !keyed && !has_counts)
        idle = "`weight`";
    if (!idle && reader->unit != 0 && !keyed && format != MSFREQ_FORMAT_VALUES &&
        format != MSFREQ_FORMAT_HISTOGRAM)
        idle = "`unit`";
    if (!idle && reader->real && !has_counts && format != MSFREQ_FORMAT_VALUES)
        idle = "`real`";
    if (!idle && reader->keep_totals && format == MSFREQ_FORMAT_TEXT)
        idle = "`keep_totals`";
    MSF_REQUIRE(!reader->real || reader->unit == 0,
                "`unit` rounds values to whole numbers, so it cannot be used with `real`");
    MSF_REQUIRE(!idle, "%s does not apply to `format=%s`", idle, msf_format_name(format));
    MSF_REQUIRE(reader->unit == 0 || weighted || !keyed,
                "with `format=%s`, `unit` applies only to a `weight`", msf_format_name(format));
    MSF_REQUIRE(format != MSFREQ_FORMAT_EDGES || !*reader->columns[MSF_COLUMN],
                "an edge list takes `from` and `to`, not `column`; to count one column alone, "
                "give `format=keys`");
    MSF_REQUIRE(!*reader->columns[MSF_COLUMN] || !*reader->columns[MSF_FROM],
                "`column` and `from` both choose the lower edges");
    MSF_REQUIRE(!reader->unique || !weighted,
                "`unique` counts each pair once, so it cannot be used with `weight`");
    return MSFREQ_OK;
}

msfreq_status msf_check_event_settings(const msfreq_reader *reader, const msfreq_source *source,
                                       msfreq_error *error)
{
    for (size_t i = 0; i < source->length; i++) {
        const msfreq_format format = msf_implied_format(reader, source->inputs[i].name);
        MSF_REQUIRE(!format || format == MSFREQ_FORMAT_KEYS || format == MSFREQ_FORMAT_EDGES,
                    "`format=%s` has no events; they are keys or edges", msf_format_name(format));
    }
    const char *idle = *reader->columns[MSF_WEIGHT]           ? "`weight`"
                       : reader->unit != 0                    ? "`unit`"
                       : reader->unique                       ? "`unique`"
                       : reader->degree == MSFREQ_DEGREE_BOTH ? "`degree=both`"
                                                              : nullptr;
    MSF_REQUIRE(!idle, "%s does not apply to events, each of which adds 1 to one degree", idle);
    return MSFREQ_OK;
}
