/* What the reader's tests share. */
#ifndef TESTS_READING_H
#define TESTS_READING_H

#include "support.h"

#include <stdlib.h>

static inline int position_in(const char *value, const char *const *names)
{
    int position = 1;
    for (; *names && strcmp(*names, value) != 0; names++)
        position++;
    return *names ? position : 0;
}

#define POSITION(value, ...) position_in(value, (const char *const[]){__VA_ARGS__, nullptr})

static inline msfreq_status apply_setting(msfreq_reader *reader, const char *name,
                                          const char *value)
{
    int format = POSITION(name, "values", "histogram", "keys", "edges", "text", "law", "classes");
    int degree = POSITION(name, "in", "out", "total", "both");
    int graph = POSITION(name, "directed", "undirected", "bipartite");
    int header = POSITION(name, "header", "no-header");
    int text = POSITION(name, "column", "weight", "from", "to", "delimiter", "decimal", "time",
                        "encoding");
    int flag = POSITION(name, "drop-loops", "unique", "literal", "real", "keep-totals");
    msfreq_status (*const set_text[])(msfreq_reader *, const char *, msfreq_error *) = {
        msfreq_reader_set_column, msfreq_reader_set_weight,    msfreq_reader_set_from,
        msfreq_reader_set_to,     msfreq_reader_set_delimiter, msfreq_reader_set_decimal,
        msfreq_reader_set_time,   msfreq_reader_set_encoding};
    msfreq_status (*const set_flag[])(msfreq_reader *, int32_t, msfreq_error *) = {
        msfreq_reader_set_drop_loops, msfreq_reader_set_unique, msfreq_reader_set_literal,
        msfreq_reader_set_real, msfreq_reader_set_keep_totals};
    if (format)
        return msfreq_reader_set_format(reader, (msfreq_format)format, failure);
    if (degree)
        return msfreq_reader_set_degree(reader, (msfreq_degree)degree, failure);
    if (graph)
        return msfreq_reader_set_graph(reader, (msfreq_graph)graph, failure);
    if (header)
        return msfreq_reader_set_header(reader, (msfreq_header)header, failure);
    if (text)
        return set_text[text - 1](reader, value, failure);
    if (flag)
        return set_flag[flag - 1](reader, 1, failure);
    if (strcmp(name, "unit") == 0)
        return msfreq_reader_set_unit(reader, strtod(value, nullptr), failure);
    ck_assert_str_eq(name, "skip");
    return msfreq_reader_set_skip(reader, strtoull(value, nullptr, 10), failure);
}

/* A reader with settings such as "keys column=2 literal". */
static inline msfreq_reader *reader_with(const char *settings)
{
    msfreq_reader *reader = msfreq_reader_new();
    char words[256], *rest;
    snprintf(words, sizeof words, "%s", settings);
    for (char *name = strtok_r(words, " ", &rest); name; name = strtok_r(nullptr, " ", &rest)) {
        char *value = name + strcspn(name, "=");
        if (*value)
            *value++ = '\0';
        ASSERT_OK(apply_setting(reader, name, value));
    }
    return reader;
}

/* The input is named "in". */
static inline msfreq_status read_bytes(const msfreq_reader *reader, const void *bytes,
                                       size_t length, msfreq_reading **reading)
{
    *reading = nullptr;
    msfreq_source *source = msfreq_source_new();
    if (!source)
        return MSFREQ_ERROR_MEMORY;
    msfreq_status status = msfreq_source_add_memory(source, "in", bytes, length, failure);
    if (status == MSFREQ_OK)
        status = msfreq_reader_read(reader, source, reading, failure);
    msfreq_source_free(source);
    return status;
}

static inline void assert_reading(const msfreq_reading *reading, msfreq_degree degree,
                                  const char *rows)
{
    msfreq_dataset *dataset;
    ASSERT_OK(msfreq_reading_dataset(reading, degree, &dataset, failure));
    assert_rows(dataset, rows);
    msfreq_dataset_free(dataset);
}

#endif
