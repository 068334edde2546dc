#include "input/parse/rows.h"

#include "base/memory.h"
#include "base/threads.h"
#include "input/parse/chunk.h"
#include "input/parse/row.h"
#include "input/parse/row_shape.h"

#include <math.h>

enum {
    /* Missing values are often many, and seldom prove to be words. */
    MOST_MISSING_BYTES = 1 << 20,
    MOST_TOTAL_BYTES = 1 << 26
};

/* Where a row is, before the lines of the blocks above it have been counted. */
typedef struct place {
    size_t block;
    uint32_t lines;
} place;

typedef struct row_worker {
    msf_row_buffer *buffer;
    msf_field *fields;
    uint64_t rows, skipped[MSF_ROW_OUTCOMES];
    place first_skipped[MSF_ROW_OUTCOMES], first_unwhole;
    char unwhole[MSF_QUOTED_BYTES + 1];
} row_worker;

typedef struct row_job {
    const msf_layout *layout;
    const msf_simd *simd; /* NULL to parse every row the careful way */
    msf_consumer consumer;
    row_worker *workers;
    pthread_mutex_t lock;   /* guards the held rows */
    msf_row_report *report; /* NULL if no row is to be held back */
} row_job;

static size_t field_count(const msf_layout *layout)
{
    return MSF_MAX(layout->width + 1, 3); /* KONECT's third column may be absent */
}

/* The last line end is that of a row, unless it lies within quotes. */
static size_t cut_rows(const void *context, const char *text, size_t length)
{
    const row_job *job = context;
    const msf_dialect *dialect = &job->layout->dialect;
    length = msf_whole_lines(text, length);
    msf_outline outline;
    if (!dialect->multiline || !memchr(text, '"', length) ||
        (job->simd && job->simd->outline(dialect, text, length, nullptr, &outline)))
        return length;
    const char *next = text;
    while (next < text + length) {
        msf_row row = msf_split_row(dialect, next, text + length, nullptr, 0);
        if (row.fault == MSF_ROW_UNCLOSED)
            break;
        if (row.fault) /* the parser needs all of it to come to the same verdict */
            return length;
        next = row.next;
    }
    return (size_t)(next - text);
}

static void start_batch(const msf_layout *layout, msf_row_buffer *buffer)
{
    msf_batch *batch = &buffer->batch;
    *batch = (msf_batch){.block = batch->block, .lone_nodes = buffer->lone_nodes};
    for (size_t role = 0; role < MSF_ROLES; role++) {
        const msf_wanted *wanted = &layout->wanted[role];
        batch->columns[role] =
            (msf_column){wanted->column && wanted->is_number ? buffer->integers[role] : nullptr,
                         wanted->column && !wanted->is_number ? buffer->keys[role] : nullptr};
        batch->reals[role] = wanted->is_known_real ? buffer->reals[role] : nullptr;
    }
}

static bool hold_row(row_job *job, const msf_row *row, const msf_row_outcome *outcome)
{
    const bool is_total = outcome->skip == MSF_HELD_TOTAL;
    msf_held_rows *held = is_total ? &job->report->totals : &job->report->missing;
    msf_buffer *text = &held->text;
    const size_t length = (size_t)(row->next - row->start);
    pthread_mutex_lock(&job->lock);
    held->sum += outcome->total;
    held->least = text->length ? fmin(held->least, outcome->total) : outcome->total;
    held->most = fmax(held->most, outcome->total);
    held->overflowed |= text->length + length > (is_total ? MOST_TOTAL_BYTES : MOST_MISSING_BYTES);
    const bool has_room = held->overflowed || msf_reserve(&text->bytes, &text->capacity,
                                                          text->length + length + MSF_PADDING, 1);
    if (has_room && !held->overflowed) {
        memcpy(text->bytes + text->length, row->start, length);
        text->length += length;
        memset(text->bytes + text->length, 0, MSF_PADDING);
    }
    pthread_mutex_unlock(&job->lock);
    return has_room;
}

static msfreq_status parse_row(row_job *job, row_worker *self, const msf_row *row, place where,
                               msfreq_error *error)
{
    msf_row_outcome outcome = {};
    MSF_TRY(msf_sort_out_row(job->layout, row, self->fields, &outcome.skip, error));
    if (outcome.skip < 0)
        MSF_TRY(msf_parse_row(job->layout, row, self->fields, self->buffer, &outcome, error));
    if (outcome.unwhole.length && !*self->unwhole) {
        self->first_unwhole = where;
        memcpy(self->unwhole, outcome.unwhole.text,
               MSF_MIN(outcome.unwhole.length, MSF_QUOTED_BYTES));
    }
    if (outcome.skip >= 0 && self->skipped[outcome.skip]++ == 0)
        self->first_skipped[outcome.skip] = where;
    if (outcome.skip >= MSF_SKIP_REASONS && job->report && !hold_row(job, row, &outcome))
        return MSF_NO_MEMORY(error);
    return MSFREQ_OK;
}

/* Parses the rows that start within a chunk's length of `next`, and moves it on. */
static msfreq_status parse_carefully(row_job *job, row_worker *self, msf_block *block,
                                     const char **next, msfreq_error *error)
{
    const char *first = *next, *limit = block->text + block->length;
    start_batch(job->layout, self->buffer);
    while (*next < limit && *next - first < MSF_CHUNK_BYTES) {
        const msf_row row = msf_split_row(&job->layout->dialect, *next, limit, self->fields,
                                          field_count(job->layout));
        const msfreq_status status =
            parse_row(job, self, &row, (place){block->number, block->lines}, error);
        block->row_at_fault = status != MSFREQ_OK;
        MSF_TRY(status);
        block->lines += row.lines;
        *next = row.next;
    }
    return MSFREQ_OK;
}

static msfreq_status parse_block(void *context, uint32_t worker, msf_block *block,
                                 msfreq_error *error)
{
    row_job *job = context;
    row_worker *self = &job->workers[worker];
    if (!self->buffer) {
        self->buffer = malloc(sizeof *self->buffer);
        self->fields = msf_allocate(field_count(job->layout), sizeof *self->fields);
    }
    if (!self->buffer || !self->fields)
        return MSF_NO_MEMORY(error);
    msf_batch *batch = &self->buffer->batch;
    batch->block = block->number;
    for (const char *next = block->text, *limit = next + block->length; next < limit;) {
        size_t left = (size_t)(limit - next);
        msf_slice chunk = {next,
                           left <= MSF_CHUNK_BYTES ? left : msf_whole_lines(next, MSF_CHUNK_BYTES)};
        uint32_t lines;
        if (chunk.length && job->simd &&
            msf_parse_chunk(job->simd, job->layout, chunk, self->buffer, &lines)) {
            block->lines += lines;
            next += chunk.length;
        } else {
            MSF_TRY(parse_carefully(job, self, block, &next, error));
        }
        self->rows += batch->rows;
        MSF_TRY(job->consumer.take(job->consumer.context, worker, batch, error));
    }
    return MSFREQ_OK;
}

static void add_to_report(const msf_scanner *scanner, const row_worker *worker,
                          msf_row_report *report)
{
    report->account.rows += worker->rows;
    for (int reason = 0; reason < MSF_ROW_OUTCOMES; reason++) {
        const place *first = &worker->first_skipped[reason];
        msf_note_skipped(&report->account, reason, worker->skipped[reason],
                         msf_scanner_line(scanner, first->block, first->lines));
    }
    const uint64_t line =
        msf_scanner_line(scanner, worker->first_unwhole.block, worker->first_unwhole.lines);
    if (*worker->unwhole && (!report->unwhole_line || line < report->unwhole_line)) {
        report->unwhole_line = line;
        memcpy(report->unwhole, worker->unwhole, sizeof report->unwhole);
    }
}

static void release_worker(row_worker *worker)
{
    free(worker->buffer);
    free(worker->fields);
}

msfreq_status msf_read_rows(msf_scanner *scanner, const msfreq_reader *reader,
                            const msf_layout *layout, const msf_pace *pace, msf_consumer consumer,
                            msf_row_report *report, msfreq_error *error)
{
    row_job job = {.layout = layout,
                   .simd = reader->without_simd ? nullptr : msf_reader_simd(reader),
                   .consumer = consumer,
                   .workers = msf_allocate_zeroed(pace->workers, sizeof(row_worker)),
                   .lock = MSF_BRIEF_LOCK,
                   .report = report};
    if (!job.workers)
        return MSF_NO_MEMORY(error);
    msfreq_status status =
        msf_scanner_run(scanner, &(msf_scan){cut_rows, parse_block, &job, true}, pace, error);
    for (uint32_t i = 0; i < pace->workers; i++) {
        if (status == MSFREQ_OK)
            add_to_report(scanner, &job.workers[i], report);
        release_worker(&job.workers[i]);
    }
    free(job.workers);
    pthread_mutex_destroy(&job.lock);
    return status;
}

msfreq_status msf_release_held_rows(const msf_layout *layout, msf_consumer consumer, int outcome,
                                    msf_row_report *report, msfreq_error *error)
{
    const msf_buffer *text =
        outcome == MSF_HELD_TOTAL ? &report->totals.text : &report->missing.text;
    row_worker worker = {};
    row_job job = {.layout = layout, .consumer = consumer, .workers = &worker};
    const msfreq_status status =
        parse_block(&job, 0, &(msf_block){.text = text->bytes, .length = text->length}, error);
    msf_account *account = &report->account;
    account->rows += worker.rows;
    msf_note_skipped(account, MSFREQ_SKIP_MISSING, account->skipped[outcome] - worker.rows,
                     account->first_line[outcome]);
    account->skipped[outcome] = 0;
    release_worker(&worker);
    return status;
}

void msf_row_report_release(msf_row_report *report)
{
    free(report->totals.text.bytes);
    free(report->missing.text.bytes);
}
