#include "input/bytes/scanner.h"

#include "base/memory.h"
#include "base/threads.h"

enum {
    SOLO_BLOCKS = 4 /* an input of no more blocks is not worth a thread */
};

msfreq_status msf_locate(msfreq_status status, const char *name, uint64_t line, msfreq_error *error)
{
    if (status == MSFREQ_OK || !error || !name)
        return status;
    char cause[sizeof error->message];
    memcpy(cause, error->message, strlen(error->message) + 1);
    return MSF_FAIL_AT(error, status, name, line, "%s", cause);
}

msfreq_status msf_row_too_long(msfreq_error *error)
{
    return MSF_FAIL(error, MSFREQ_ERROR_LIMIT,
                    "a row is longer than the limit of %d MiB, or a quote is never closed",
                    MSF_LONGEST_ROW >> 20);
}

msfreq_status msf_not_text(msfreq_error *error)
{
    return MSF_FAIL(error, MSFREQ_ERROR_IO,
                    "this is binary data, not text; pipe it in through a program that decodes it, "
                    "such as tar -xO, or give `encoding=UTF-16LE` if that is what it is");
}

size_t msf_whole_lines(const char *text, size_t length)
{
    if (length && text[length - 1] == '\r') /* perhaps half of a CRLF */
        length--;
    while (length && text[length - 1] != '\n' && text[length - 1] != '\r')
        length--;
    return length;
}

static msfreq_status make_room(msf_buffer *buffer, size_t length, msfreq_error *error)
{
    if (!msf_reserve(&buffer->bytes, &buffer->capacity, length + 1 + MSF_PADDING, 1))
        return MSF_NO_MEMORY(error);
    return MSFREQ_OK;
}

/* Reads from the stream until the buffer, which has the room, holds `length` bytes. */
static msfreq_status read_more(msf_scanner *scanner, msf_buffer *buffer, size_t length,
                               msfreq_error *error)
{
    if (!scanner->ended && buffer->length < length) {
        size_t added;
        MSF_TRY(msf_stream_read(scanner->stream, buffer->bytes + buffer->length,
                                length - buffer->length, &added, error));
        buffer->length += added;
        scanner->ended = buffer->length < length;
        if (scanner->ended && buffer->length && buffer->bytes[buffer->length - 1] != '\n')
            buffer->bytes[buffer->length++] = '\n';
    }
    memset(buffer->bytes + buffer->length, 0, MSF_PADDING);
    return MSFREQ_OK;
}

msfreq_status msf_scanner_open(msf_scanner *scanner, const msf_input *input, const char *encoding,
                               msfreq_error *error)
{
    *scanner = (msf_scanner){.name = input->name};
    return msf_locate(msf_stream_open(input, encoding, &scanner->stream, error), input->name, 0,
                      error);
}

msfreq_status msf_scanner_peek(msf_scanner *scanner, size_t bytes, msf_slice *text, bool *is_all,
                               msfreq_error *error)
{
    msf_buffer *ahead = &scanner->ahead;
    MSF_TRY(make_room(ahead, bytes, error));
    ahead->length -= scanner->taken;
    memmove(ahead->bytes, ahead->bytes + scanner->taken, ahead->length);
    scanner->taken = 0;
    MSF_TRY(msf_locate(read_more(scanner, ahead, bytes, error), scanner->name, 0, error));
    if (memchr(ahead->bytes, '\0', ahead->length))
        return msf_locate(msf_not_text(error), scanner->name, 0, error);
    *is_all = scanner->ended;
    *text = (msf_slice){ahead->bytes,
                        *is_all ? ahead->length : msf_whole_lines(ahead->bytes, ahead->length)};
    return MSFREQ_OK;
}

void msf_scanner_drop(msf_scanner *scanner, size_t bytes, uint64_t lines)
{
    scanner->taken += bytes;
    scanner->lines_dropped += lines;
}

uint64_t msf_scanner_line(const msf_scanner *scanner, size_t block, uint32_t lines)
{
    uint64_t line = scanner->lines_dropped + lines + 1;
    for (size_t i = 0; i < block; i++)
        line += scanner->block_lines[i];
    return line;
}

void msf_scanner_close(msf_scanner *scanner)
{
    msf_stream_close(scanner->stream);
    free(scanner->ahead.bytes);
    free(scanner->block_lines);
}

/* Workers take turns to read a block into their own buffer, and parse side by side. */
typedef struct run {
    const msf_scan *scan;
    const msf_pace *pace;
    msf_buffer first_buffer; /* the calling thread's, kept from before the others start */

    pthread_mutex_t lock; /* guards the rest */
    msf_scanner *scanner;
    size_t block_limit;
    msfreq_status status;
    msf_block failed;
    msfreq_error *error;
} run;

static bool has_more(const msf_scanner *scanner)
{
    return !scanner->ended || scanner->taken < scanner->ahead.length;
}

static msfreq_status fill_buffer(msf_scanner *scanner, msf_buffer *buffer, size_t length,
                                 msfreq_error *error)
{
    MSF_TRY(make_room(buffer, length, error));
    size_t moved = MSF_MIN(length - buffer->length, scanner->ahead.length - scanner->taken);
    if (moved)
        memcpy(buffer->bytes + buffer->length, scanner->ahead.bytes + scanner->taken, moved);
    buffer->length += moved;
    scanner->taken += moved;
    return read_more(scanner, buffer, length, error);
}

/* Gives back the start of a row, for the next block. */
static msfreq_status put_back(msf_scanner *scanner, const char *text, size_t length,
                              msfreq_error *error)
{
    if (scanner->taken < scanner->ahead.length) {
        scanner->taken -= length;
        return MSFREQ_OK;
    }
    MSF_TRY(make_room(&scanner->ahead, length, error));
    memcpy(scanner->ahead.bytes, text, length);
    scanner->ahead.length = length;
    scanner->taken = 0;
    return MSFREQ_OK;
}

static msfreq_status take_block(run *state, msf_buffer *buffer, msf_block *block,
                                msfreq_error *error)
{
    msf_scanner *scanner = state->scanner;
    *block = (msf_block){.number = scanner->blocks};
    if (!msf_reserve(&scanner->block_lines, &scanner->block_capacity, scanner->blocks + 1,
                     sizeof *scanner->block_lines))
        return MSF_NO_MEMORY(error);
    scanner->block_lines[scanner->blocks++] = 0;
    buffer->length = 0;
    for (size_t wanted = state->pace->block_bytes;; wanted = MSF_MIN(2 * wanted, MSF_LONGEST_ROW)) {
        MSF_TRY(fill_buffer(scanner, buffer, wanted, error));
        block->text = buffer->bytes;
        block->length = has_more(scanner)
                            ? state->scan->cut(state->scan->context, block->text, buffer->length)
                            : buffer->length;
        if (block->length || !has_more(scanner))
            return put_back(scanner, block->text + block->length, buffer->length - block->length,
                            error);
        if (wanted == MSF_LONGEST_ROW) {
            block->row_at_fault = state->scan->counts_lines;
            return msf_row_too_long(error);
        }
    }
}

static void record(run *state, const msf_block *block, msfreq_status status,
                   const msfreq_error *failure)
{
    if (status == MSFREQ_OK) {
        state->scanner->block_lines[block->number] = block->lines;
    } else if (state->status == MSFREQ_OK || block->number < state->failed.number) {
        state->status = status;
        state->failed = *block;
        if (state->error)
            *state->error = *failure;
    }
}

static void work(void *context, uint32_t worker)
{
    run *state = context;
    const msf_pace *pace = state->pace;
    msf_buffer own_buffer = {}, *buffer = worker ? &own_buffer : &state->first_buffer;
    msfreq_error failure;
    pthread_mutex_lock(&state->lock);
    while (state->status == MSFREQ_OK && has_more(state->scanner) &&
           state->scanner->blocks < state->block_limit) {
        msf_block block;
        msfreq_status status = take_block(state, buffer, &block, &failure);
        if (status == MSFREQ_OK) {
            uint64_t done = pace->bytes_before + msf_stream_position(state->scanner->stream);
            pthread_mutex_unlock(&state->lock);
            status = state->scan->parse(state->scan->context, worker, &block, &failure);
            if (status == MSFREQ_OK && worker == 0)
                status = msf_progress_report(pace->progress, done, pace->bytes_in_all, &failure);
            pthread_mutex_lock(&state->lock);
        }
        record(state, &block, status, &failure);
    }
    pthread_mutex_unlock(&state->lock);
    free(own_buffer.bytes);
}

msfreq_status msf_scanner_run(msf_scanner *scanner, const msf_scan *scan, const msf_pace *pace,
                              msfreq_error *error)
{
    run state = {.scan = scan,
                 .pace = pace,
                 .lock = MSF_BRIEF_LOCK,
                 .scanner = scanner,
                 .block_limit = SOLO_BLOCKS,
                 .error = error};
    work(&state, 0);
    state.block_limit = SIZE_MAX;
    if (state.status == MSFREQ_OK && has_more(scanner))
        msf_run_workers(pace->workers, work, &state);
    pthread_mutex_destroy(&state.lock);
    free(state.first_buffer.bytes);
    uint64_t line = state.failed.row_at_fault
                        ? msf_scanner_line(scanner, state.failed.number, state.failed.lines)
                        : 0;
    return msf_locate(state.status, scanner->name, line, error);
}
