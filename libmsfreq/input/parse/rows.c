#include "input/parse/rows.h"

#include "base/memory.h"
#include "input/parse/chunk.h"
#include "input/parse/row.h"

typedef struct place {
    size_t block;
    uint32_t lines;
} place;

typedef struct row_worker {
    msf_row_buffer *buffer;
    msf_field *fields;
    uint64_t rows, skipped[MSF_SKIP_REASONS];
    place first_skipped[MSF_SKIP_REASONS];
} row_worker;

typedef struct row_job {
    const msf_layout *layout;
    const msf_simd *simd; /* NULL to parse every row the careful way */
    msf_consumer consumer;
    size_t field_count;
    row_worker *workers;
} row_job;

/* The last line end is that of a row, unless it lies within quotes. */
static size_t cut_rows(const void *context, const char *text, size_t length)
{
    const row_job *job = context;
    const msf_dialect *dialect = &job->layout->dialect;
    length = msf_whole_lines(text, length);
    msf_outline outline;
    if (!dialect->multiline || !memchr(text, '"', length) ||
        (job->simd && job->simd->outline(dialect, text, length, NULL, &outline)))
        return length;
    const char *next = text;
    while (next < text + length) {
        msf_row row = msf_split_row(dialect, next, text + length, NULL, 0);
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
    buffer->batch.rows = 0;
    for (size_t role = 0; role < MSF_ROLES; role++) {
        const msf_wanted *wanted = &layout->wanted[role];
        buffer->batch.columns[role] =
            (msf_column){wanted->column && wanted->is_number ? buffer->integers[role] : NULL,
                         wanted->column && !wanted->is_number ? buffer->keys[role] : NULL};
    }
}

/* Parses the rows that start within a chunk's length of `next`, and moves it on. */
static msfreq_status parse_carefully(const row_job *job, row_worker *self, msf_block *block,
                                     const char **next, msfreq_error *error)
{
    const char *first = *next, *limit = block->text + block->length;
    start_batch(job->layout, self->buffer);
    while (*next < limit && *next - first < MSF_CHUNK_BYTES) {
        msf_row row =
            msf_split_row(&job->layout->dialect, *next, limit, self->fields, job->field_count);
        int skip = -1;
        msfreq_status status =
            msf_parse_row(job->layout, &row, self->fields, self->buffer, &skip, error);
        if (status != MSFREQ_OK) {
            block->row_at_fault = true;
            return status;
        }
        if (skip >= 0 && self->skipped[skip]++ == 0)
            self->first_skipped[skip] = (place){block->number, block->lines};
        block->lines += row.lines;
        *next = row.next;
    }
    return MSFREQ_OK;
}

static msfreq_status parse_block(void *context, uint32_t worker, msf_block *block,
                                 msfreq_error *error)
{
    const row_job *job = context;
    row_worker *self = &job->workers[worker];
    if (!self->buffer) {
        self->buffer = malloc(sizeof *self->buffer);
        self->fields = msf_allocate(job->field_count, sizeof *self->fields);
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

static void add_to_account(const msf_scanner *scanner, const row_worker *worker,
                           msf_account *account)
{
    account->rows += worker->rows;
    for (size_t reason = 0; reason < MSF_SKIP_REASONS; reason++) {
        if (worker->skipped[reason] == 0)
            continue;
        const place *first = &worker->first_skipped[reason];
        uint64_t line = msf_scanner_line(scanner, first->block, first->lines);
        if (account->skipped[reason] == 0 || line < account->first_line[reason])
            account->first_line[reason] = line;
        account->skipped[reason] += worker->skipped[reason];
    }
}

msfreq_status msf_read_rows(msf_scanner *scanner, const msfreq_reader *reader,
                            const msf_layout *layout, const msf_pace *pace, msf_consumer consumer,
                            msf_account *account, msfreq_error *error)
{
    row_job job = {.layout = layout,
                   .simd = reader->without_simd ? NULL : msf_reader_simd(reader),
                   .consumer = consumer,
                   .field_count = MSF_MAX(layout->width + 1, layout->wanted[MSF_WEIGHT].column),
                   .workers = msf_allocate_zeroed(pace->workers, sizeof(row_worker))};
    if (!job.workers)
        return MSF_NO_MEMORY(error);
    msfreq_status status =
        msf_scanner_run(scanner, &(msf_scan){cut_rows, parse_block, &job, true}, pace, error);
    for (uint32_t i = 0; i < pace->workers; i++) {
        if (status == MSFREQ_OK)
            add_to_account(scanner, &job.workers[i], account);
        free(job.workers[i].buffer);
        free(job.workers[i].fields);
    }
    free(job.workers);
    return status;
}
