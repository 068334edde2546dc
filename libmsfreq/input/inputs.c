#include "input/inputs.h"

#include "base/memory.h"
#include "input/detect/detect.h"
#include "input/parse/row.h"
#include "input/parse/words.h"
#include "input/settings/checks.h"
#include "input/sink/audit.h"
#include "input/sink/mirror.h"
#include "input/sink/numbers.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct read_job {
    const msfreq_reader *reader;
    msfreq_reading *reading;
    msf_event_log *log;
    msf_list *list;
    msf_numbers numbers;
    msf_audit audit;
    msf_pace pace;

    msf_precedent precedent;
    msf_layout named, last; /* of the last input that had a header, and of the last that had rows */

    /* A graph header that has promised some rows, which may go on in the next input. */
    msf_graph_header promise;
    const char *promiser;
    uint64_t rows_since;

    msfreq_error unwhole; /* the failure to report unless the values prove to be real */
} read_job;

static msfreq_status start_sink(read_job *job, msfreq_format format, msfreq_graph graph,
                                msfreq_error *error)
{
    job->reading->format = job->precedent.format = format;
    return msf_has_keys(format)
               ? msf_counts_start(&job->reading->counts, job->reader, format, graph,
                                  job->pace.workers, error)
               : msf_numbers_start(&job->numbers, job->reader, format, job->pace.workers, error);
}

/* A part of a file that was split has no header, and its columns are chosen by their place. */
static msfreq_status check_columns(const read_job *job, const msf_layout *layout,
                                   msfreq_error *error)
{
    for (msf_role role = 0; role < MSF_ROLES && !layout->header.names; role++)
        if (job->named.wanted[role].column &&
            job->named.wanted[role].column != layout->wanted[role].column)
            return MSF_FAIL(error, MSFREQ_ERROR_AMBIGUOUS,
                            "this input has no header, and an earlier one has its columns in "
                            "another order; give `%s` by number",
                            msf_role_setting(role));
    return MSFREQ_OK;
}

/* The first input that has rows settles the format, and the others must agree. */
static msfreq_status adopt_layout(read_job *job, const msf_layout *layout, msfreq_error *error)
{
    msfreq_reading *reading = job->reading;
    const bool is_link = layout->format == MSFREQ_FORMAT_EDGES,
               has_removals = layout->wanted[MSF_WEIGHT].is_sign;
    reading->sources = MSF_MAX(reading->sources, layout->wanted[MSF_FROM].declared_ids);
    reading->targets =
        MSF_MAX(reading->targets, layout->wanted[is_link ? MSF_TO : MSF_COLUMN].declared_ids);
    if (is_link && layout->graph != MSFREQ_GRAPH_BIPARTITE)
        reading->sources = reading->targets = MSF_MAX(reading->sources, reading->targets);
    job->numbers.next_degree = 0;
    if (!reading->format) {
        memcpy(reading->description, layout->description, sizeof reading->description);
        const size_t column = layout->wanted[MSF_COLUMN].column;
        if (column && column <= layout->header.width && !msf_has_keys(layout->format) &&
            layout->format != MSFREQ_FORMAT_LAW) {
            const msf_slice name = layout->header.names[column - 1];
            memcpy(reading->column_name, name.text,
                   MSF_MIN(name.length, sizeof reading->column_name - 1));
        }
        reading->counts.has_removals = has_removals;
        return start_sink(job, layout->format, layout->graph, error);
    }
    if (has_removals != reading->counts.has_removals)
        return MSF_FAIL(error, MSFREQ_ERROR_AMBIGUOUS,
                        "a dynamic network cannot be read together with one that is not");
    if (layout->format == reading->format && (!is_link || layout->graph == reading->counts.graph))
        return check_columns(job, layout, error);
    return MSF_FAIL(error, MSFREQ_ERROR_AMBIGUOUS,
                    "this input holds %s, but an earlier one holds %s; give %s to read them alike",
                    layout->description, reading->description,
                    layout->format == reading->format ? "`graph`" : "`format`");
}

/* KONECT files that were joined have more rows than the first promises, and no harm comes of it. */
static msfreq_status check_promise(const read_job *job, msfreq_error *error)
{
    const bool is_matrix = job->promise.collection == MSF_MATRIX_MARKET;
    if (job->rows_since == job->promise.entries ||
        (job->rows_since > job->promise.entries && !is_matrix))
        return MSFREQ_OK;
    return MSF_FAIL_AT(error, MSFREQ_ERROR_PARSE, job->promiser, 0,
                       "the %s size line promises %" PRIu64 " entries, but there are %" PRIu64 "%s",
                       is_matrix ? "Matrix Market" : "KONECT", job->promise.entries,
                       job->rows_since,
                       job->rows_since < job->promise.entries
                           ? ": the file is cut short; if that is intended, mend the line"
                           : "");
}

static msfreq_status follow_promise(read_job *job, const msf_layout *layout,
                                    const msf_account *account, const char *name,
                                    msfreq_error *error)
{
    const msf_graph_header *header = &layout->graph_header;
    if (header->entries || header->after_size_line || !job->precedent.unfinished) {
        MSF_TRY(check_promise(job, error));
        job->promise = header->entries || header->after_size_line ? *header : (msf_graph_header){};
        job->promiser = name;
        job->rows_since = 0;
    }
    job->rows_since += account->rows + account->skipped[MSFREQ_SKIP_MISSING] +
                       account->skipped[MSFREQ_SKIP_LONE_NODE] +
                       account->skipped[MSFREQ_SKIP_TOTAL];
    job->precedent.unfinished = job->rows_since < job->promise.entries ? &job->promise : nullptr;
    return MSFREQ_OK;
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

/* What one input needs while it is being read. */
typedef struct open_input {
    const msf_input *input;
    msfreq_reader settings;
    msf_scanner scanner;
    msf_layout layout;
    msf_row_report report;
} open_input;

static msfreq_status read_body(read_job *job, open_input *self, msfreq_error *error)
{
    const msf_layout *layout = &self->layout;
    const char *name = self->input->name;
    MSF_TRY(msf_locate(adopt_layout(job, layout, error), name, 0, error));
    if (job->log)
        MSF_TRY(msf_locate(
            msf_event_log_open(job->log, &self->settings, layout, job->pace.workers, error), name,
            0, error));
    msf_consumer sink = job->log                       ? msf_event_log_consumer(job->log)
                        : job->list                    ? msf_list_consumer(job->list)
                        : msf_has_keys(layout->format) ? msf_counts_consumer(&job->reading->counts)
                                                       : msf_numbers_consumer(&job->numbers);
    msf_pace pace = job->pace;
    if (self->input->kind == MSF_INPUT_CALLBACK || layout->needs_every_row)
        pace.workers = 1;
    if (layout->format == MSFREQ_FORMAT_TEXT)
        return msf_read_words(&self->scanner, &self->settings, &pace, sink, &self->report.account,
                              error);

    const bool is_mirrored = layout->format == MSFREQ_FORMAT_EDGES &&
                             layout->graph_header.is_one_triangle &&
                             layout->graph != MSFREQ_GRAPH_UNDIRECTED;
    msf_consumer consumer = is_mirrored ? msf_mirror_consumer(&sink) : sink;
    const uint64_t headers = self->report.account.skipped[MSFREQ_SKIP_HEADER];
    uint64_t line;
    MSF_TRY(
        msf_audit_open(&job->audit, &self->settings, layout, job->pace.workers, &consumer, error));
    MSF_TRY(msf_read_rows(&self->scanner, &self->settings, layout, &pace, consumer, &self->report,
                          error));
    job->reading->proved_joined =
        layout->lists_items && self->report.account.skipped[MSFREQ_SKIP_HEADER] > headers;
    if (job->reading->proved_joined)
        return MSF_FAIL_AT(error, MSFREQ_ERROR_AMBIGUOUS, name, 0,
                           "the header comes again, so an item may be listed in two files that "
                           "were joined; give `format=keys` and `weight=%zu` to add up the rows of "
                           "each name, or `format=values` if each row is an item of its own",
                           layout->wanted[MSF_COLUMN].column);
    const msfreq_status status = msf_audit_close(&job->audit, &self->report, &line, error);
    if (self->report.unwhole_line && job->unwhole.status == MSFREQ_OK) {
        const msf_slice text = {self->report.unwhole, strlen(self->report.unwhole)};
        msf_locate(msf_refuse_number(text, layout, MSF_COLUMN, &job->unwhole), name,
                   self->report.unwhole_line, &job->unwhole);
    }
    return msf_locate(status, name, line, error);
}

static msfreq_status scan_input(read_job *job, open_input *self, msfreq_error *error)
{
    const char *name = self->input->name;
    msfreq_reader *settings = &self->settings;
    settings->format = job->list ? MSFREQ_FORMAT_AUTO : msf_implied_format(job->reader, name);
    if (settings->format)
        MSF_TRY(msf_check_settings(settings, settings->format, error));
    MSF_TRY(msf_scanner_open(&self->scanner, self->input, settings->encoding, error));
    MSF_TRY(msf_find_layout(&self->scanner, settings, &job->precedent, &self->layout,
                            &self->report.account, error));
    if (self->layout.has_rows)
        MSF_TRY(read_body(job, self, error));
    MSF_TRY(follow_promise(job, &self->layout, &self->report.account, name, error));
    MSF_TRY(add_account(job->reading, &self->report.account, name, error));
    job->pace.bytes_before += msf_stream_position(self->scanner.stream);
    return msf_progress_report(job->pace.progress, job->pace.bytes_before, job->pace.bytes_in_all,
                               error);
}

static msfreq_status read_input(read_job *job, const msf_input *input, msfreq_error *error)
{
    open_input self = {.input = input, .settings = *job->reader};
    msfreq_status status = scan_input(job, &self, error);
    if (status == MSFREQ_ERROR_PARSE || status == MSFREQ_ERROR_AMBIGUOUS) {
        msfreq_status damage = msf_stream_find_damage(self.scanner.stream, error);
        status = damage ? msf_locate(damage, input->name, 0, error) : status;
    }
    if (self.layout.has_rows)
        job->last = self.layout;
    if (self.layout.header.names) { /* the job takes them over */
        free(job->named.header.names);
        job->named = self.layout;
        job->precedent.named = &job->named;
    }
    msf_row_report_release(&self.report);
    msf_scanner_close(&self.scanner);
    return status;
}

static msfreq_status finish(read_job *job, const msfreq_source *source, msfreq_error *error)
{
    msfreq_reading *reading = job->reading;
    msf_counts *counts = &reading->counts;
    const char *name = source->length == 1 ? source->inputs[0].name : nullptr;
    MSF_TRY(check_promise(job, error));
    MSF_TRY(
        msf_locate(msf_audit_finish(&job->audit, job->reader, &job->last, error), name, 0, error));
    if (job->unwhole.status != MSFREQ_OK && !job->audit.has_fractions) {
        if (error)
            *error = job->unwhole;
        return job->unwhole.status;
    }
    if (counts->has_removals && reading->account.rows >= MSF_REMOVAL / 2)
        return MSF_FAIL(error, MSFREQ_ERROR_LIMIT,
                        "a dynamic network may have up to 2 billion rows");
    if (!reading->format)
        MSF_TRY(start_sink(job, msf_implied_format(job->reader, ""), job->reader->graph, error));
    if (!msf_has_keys(reading->format))
        return msf_locate(msf_numbers_finish(&job->numbers, &reading->dataset, error), name, 0,
                          error);
    MSF_TRY(msf_locate(msf_counts_finish(counts, error), name, 0, error));
    if (job->log)
        counts->loops = atomic_load(&job->log->loops);
    reading->unit = job->reader->unit;
    reading->account.skipped[MSFREQ_SKIP_LOOP] = counts->loops;
    /* The mirror image of a repeat is one too, although it is no row. */
    if (job->last.graph_header.is_one_triangle && job->last.graph != MSFREQ_GRAPH_UNDIRECTED)
        counts->repeats /= 2;
    reading->account.skipped[MSFREQ_SKIP_REPEAT] = counts->repeats;
    reading->account.rows -= counts->loops + counts->repeats;
    return MSFREQ_OK;
}

msfreq_status msf_read_inputs(const msfreq_reader *reader, const msfreq_source *source,
                              uint32_t workers, msfreq_reading *reading, msf_event_log *log,
                              msf_list *list, msfreq_error *error)
{
    read_job job = {
        .reader = reader,
        .reading = reading,
        .log = log,
        .list = list,
        .precedent = {.is_one_of_several = source->length > 1 || reader->is_joined,
                      .can_repeat = msf_source_can_repeat(source)},
        .pace = {.workers = workers,
                 .block_bytes = reader->block_bytes,
                 .progress = &reader->progress,
                 .bytes_in_all = reader->progress.report ? msf_source_size(source) : 0}};
    msfreq_status status = MSFREQ_OK;
    for (size_t i = 0; i < source->length && status == MSFREQ_OK; i++)
        status = read_input(&job, &source->inputs[i], error);
    if (status == MSFREQ_OK)
        status = finish(&job, source, error);
    free(job.named.header.names);
    free(job.precedent.first_row.names);
    msf_audit_release(&job.audit);
    msf_numbers_release(&job.numbers);
    return status;
}
