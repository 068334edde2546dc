/* Reading the inputs of a source, one after another, into one reading. */
#include "base/memory.h"
#include "base/threads.h"
#include "input/detect/detect.h"
#include "input/parse/rows.h"
#include "input/parse/words.h"
#include "input/reading.h"
#include "input/settings/checks.h"
#include "input/sink/event_rows.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    MOST_DEFAULT_WORKERS = 16 /* blocks are read in turn, so more would only wait */
};

typedef struct read_job {
    const msfreq_reader *reader;
    msfreq_reading *reading;
    msf_event_log *log; /* takes the rows in place of the counts, unless it is NULL */
    msf_pace pace;
    size_t named_columns[MSF_ROLES]; /* as the last header placed them */
} read_job;

/* A part of a file that was split has no header, and its columns are chosen by their place. */
static msfreq_status check_columns(read_job *job, const msf_layout *layout, msfreq_error *error)
{
    for (size_t role = 0; role < MSF_ROLES; role++) {
        size_t column = layout->wanted[role].column, *named = &job->named_columns[role];
        if (layout->has_header)
            *named = column;
        else if (*named && *named != column)
            return MSF_FAIL(error, MSFREQ_ERROR_AMBIGUOUS,
                            "this input has no header, and an earlier one has its columns in "
                            "another order; give `%s` by number",
                            msf_role_setting((msf_role)role));
    }
    return MSFREQ_OK;
}

/* The first input that has rows settles the format, and the others must agree. */
static msfreq_status adopt_layout(read_job *job, const msf_layout *layout, msfreq_error *error)
{
    msfreq_reading *reading = job->reading;
    msf_counts *counts = &reading->counts;
    const msf_graph_header *header = &layout->graph_header;
    reading->sources = MSF_MAX(reading->sources, header->sources);
    reading->targets = MSF_MAX(reading->targets, header->targets);
    if (!counts->format) {
        memcpy(reading->description, layout->description, sizeof reading->description);
        return msf_counts_start(counts, job->reader, layout->format, header->graph,
                                job->pace.workers, error);
    }
    counts->next_degree = 0;
    if (layout->format == counts->format &&
        (layout->format != MSFREQ_FORMAT_EDGES || header->graph == counts->graph))
        return MSFREQ_OK;
    return MSF_FAIL(error, MSFREQ_ERROR_AMBIGUOUS,
                    "this input holds %s, but an earlier one holds %s; give %s to read them alike",
                    layout->description, reading->description,
                    layout->format == counts->format ? "`graph`" : "`format`");
}

static msfreq_status check_entries(const msf_layout *layout, const msf_account *account,
                                   msfreq_error *error)
{
    const msf_graph_header *header = &layout->graph_header;
    if (!header->after_size_line || header->entries == account->rows)
        return MSFREQ_OK;
    return MSF_FAIL(error, MSFREQ_ERROR_PARSE,
                    "the Matrix Market size line promises %" PRIu64
                    " entries, but there are %" PRIu64,
                    header->entries, account->rows);
}

static msfreq_status add_account(msfreq_reading *reading, const msf_account *account,
                                 const char *name, msfreq_error *error)
{
    reading->account.rows += account->rows;
    for (size_t i = 0; i < MSF_SKIP_REASONS; i++) {
        reading->account.skipped[i] += account->skipped[i];
        if (!account->skipped[i] || reading->first_skipped[i])
            continue;
        size_t size = strlen(name) + MSF_KEY_DIGITS + 2;
        reading->account.first_line[i] = account->first_line[i];
        reading->first_skipped[i] = malloc(size);
        if (!reading->first_skipped[i])
            return MSF_NO_MEMORY(error);
        snprintf(reading->first_skipped[i], size, "%s:%" PRIu64, name, account->first_line[i]);
    }
    return MSFREQ_OK;
}

static msfreq_status scan_input(read_job *job, const msf_input *input, msf_scanner *scanner,
                                msf_layout *layout, msfreq_error *error)
{
    msfreq_reader settings = *job->reader;
    settings.format = msf_implied_format(job->reader, input->name);
    if (settings.format)
        MSF_TRY(msf_check_settings(&settings, settings.format, error));
    msf_account account = {0};
    MSF_TRY(msf_scanner_open(scanner, input, error));
    MSF_TRY(
        msf_find_layout(scanner, &settings, job->reading->counts.format, layout, &account, error));
    if (layout->has_rows) {
        MSF_TRY(msf_locate(adopt_layout(job, layout, error), input->name, 0, error));
        MSF_TRY(msf_locate(check_columns(job, layout, error), input->name, 0, error));
        msf_pace pace = job->pace;
        if (input->kind == MSF_INPUT_CALLBACK || layout->format == MSFREQ_FORMAT_LAW)
            pace.workers = 1;
        if (job->log)
            MSF_TRY(msf_locate(
                msf_event_log_open(job->log, &settings, layout, job->pace.workers, error),
                input->name, 0, error));
        const msf_consumer consumer = job->log ? msf_event_log_consumer(job->log)
                                               : msf_counts_consumer(&job->reading->counts);
        MSF_TRY(layout->format == MSFREQ_FORMAT_TEXT
                    ? msf_read_words(scanner, &settings, &pace, consumer, &account, error)
                    : msf_read_rows(scanner, &settings, layout, &pace, consumer, &account, error));
    }
    MSF_TRY(msf_locate(check_entries(layout, &account, error), input->name, 0, error));
    job->pace.bytes_before += msf_stream_position(scanner->stream);
    MSF_TRY(add_account(job->reading, &account, input->name, error));
    return msf_progress_report(job->pace.progress, job->pace.bytes_before, job->pace.bytes_in_all,
                               error);
}

static msfreq_status read_input(read_job *job, const msf_input *input, msfreq_error *error)
{
    msf_scanner scanner = {0};
    msf_layout layout = {0};
    msfreq_status status = scan_input(job, input, &scanner, &layout, error);
    if (status == MSFREQ_ERROR_PARSE || status == MSFREQ_ERROR_AMBIGUOUS) {
        msfreq_status damage = msf_stream_find_damage(scanner.stream, error);
        status = damage ? msf_locate(damage, input->name, 0, error) : status;
    }
    msf_layout_release(&layout);
    msf_scanner_close(&scanner);
    return status;
}

static msfreq_status read_inputs(const msfreq_reader *reader, const msfreq_source *source,
                                 msfreq_reading *reading, msf_event_log *log, msfreq_error *error)
{
    uint32_t workers = msf_threads_resolve(reader->threads);
    read_job job = {
        .reader = reader,
        .reading = reading,
        .log = log,
        .pace = {.workers = reader->threads ? workers : MSF_MIN(workers, MOST_DEFAULT_WORKERS),
                 .block_bytes = reader->block_bytes,
                 .progress = &reader->progress,
                 .bytes_in_all = reader->progress.report ? msf_source_size(source) : 0}};
    for (size_t i = 0; i < source->length; i++)
        MSF_TRY(read_input(&job, &source->inputs[i], error));

    msf_counts *counts = &reading->counts;
    if (!counts->format)
        MSF_TRY(msf_counts_start(counts, reader, msf_implied_format(reader, ""), reader->graph, 1,
                                 error));
    MSF_TRY(msf_counts_finish(counts, error));
    if (log)
        counts->loops = atomic_load(&log->loops);
    reading->account.skipped[MSFREQ_SKIP_LOOP] = counts->loops;
    reading->account.skipped[MSFREQ_SKIP_REPEAT] = counts->repeats;
    reading->account.rows -= counts->loops + counts->repeats;
    return MSFREQ_OK;
}

msfreq_status msfreq_reader_read(const msfreq_reader *reader, const msfreq_source *source,
                                 msfreq_reading **reading, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(reading);
    MSF_REQUIRE_POINTER(reader);
    MSF_REQUIRE_POINTER(source);
    MSF_REQUIRE(!*reader->columns[MSF_TIME] && !reader->ignores_time,
                "`time` applies only to events");
    msfreq_reading *made = calloc(1, sizeof *made);
    if (!made)
        return MSF_NO_MEMORY(error);
    msfreq_status status = read_inputs(reader, source, made, NULL, error);
    if (status == MSFREQ_OK)
        *reading = made;
    else
        msfreq_reading_free(made);
    return status;
}

static msfreq_status read_events(const msfreq_reader *reader, const msfreq_source *source,
                                 msfreq_events **events, msfreq_reading *reading,
                                 bool gives_account, msfreq_error *error)
{
    msfreq_reader settings = *reader;
    settings.reads_events = reading->was_of_events = true;
    msf_event_log log = {.bytes = msf_source_size(source)};
    msfreq_status status = read_inputs(&settings, source, reading, &log, error);
    if (status == MSFREQ_OK && !gives_account && reading->first_skipped[MSFREQ_SKIP_MISSING])
        status = MSF_FAIL(error, MSFREQ_ERROR_PARSE,
                          "%s: a value is missing; such rows are skipped if a reading reports them",
                          reading->first_skipped[MSFREQ_SKIP_MISSING]);
    if (status == MSFREQ_OK)
        status = log.recorder ? msf_recorder_finish(log.recorder, events, error)
                              : msfreq_events_from_items(NULL, NULL, 0, events, error);
    msf_recorder_free(log.recorder);
    return status;
}

msfreq_status msfreq_reader_read_events(const msfreq_reader *reader, const msfreq_source *source,
                                        msfreq_events **events, msfreq_reading **reading,
                                        msfreq_error *error)
{
    if (reading)
        *reading = NULL;
    MSF_REQUIRE_RESULT(events);
    MSF_REQUIRE_POINTER(reader);
    MSF_REQUIRE_POINTER(source);
    MSF_TRY(msf_check_event_settings(reader, source, error));
    msfreq_reading *made = calloc(1, sizeof *made);
    if (!made)
        return MSF_NO_MEMORY(error);
    const msfreq_status status = read_events(reader, source, events, made, reading, error);
    if (status == MSFREQ_OK && reading)
        *reading = made;
    else
        msfreq_reading_free(made);
    return status;
}

msfreq_status msfreq_reader_read_file(const msfreq_reader *reader, const char *path,
                                      msfreq_dataset **dataset, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(dataset);
    MSF_REQUIRE_POINTER(path);
    msf_input file = {.kind = MSF_INPUT_FILE, .name = (char *)path};
    msfreq_reading *reading;
    MSF_TRY(msfreq_reader_read(reader, &(msfreq_source){&file, 1, 1}, &reading, error));
    const msf_account *account = &reading->account;
    msfreq_status status;
    if (account->skipped[MSFREQ_SKIP_MISSING])
        status =
            MSF_FAIL_AT(error, MSFREQ_ERROR_PARSE, path, account->first_line[MSFREQ_SKIP_MISSING],
                        "a value is missing; msfreq_reader_read skips such rows and reports them");
    else
        status = msfreq_reading_dataset(reading, MSFREQ_DEGREE_DEFAULT, dataset, error);
    msfreq_reading_free(reading);
    return status;
}
