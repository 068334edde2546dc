/* A stream is a stack of layers, each of which draws bytes from the one below. */
#include "config.h"

#include "input/bytes/stream.h"

#include "base/memory.h"
#include "input/bytes/gzip.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

enum {
    PEEK_BYTES = 16,
    FEED_BYTES = 1 << 18,
    HEADER_BYTES = 1 << 12,
    DAMAGE_SEARCH_BYTES = 1 << 25,
    BOMB_BYTES = 1 << 30,
    BOMB_RATIO = 500
};

typedef struct layer {
    /* Gives some bytes, or none at the end. */
    msfreq_status (*draw)(msf_stream *stream, struct layer *self, char *buffer, size_t capacity,
                          size_t *length, msfreq_error *error);
    bool ended;
    char ready[PEEK_BYTES]; /* drawn, but not yet passed on */
    size_t ready_length;
    char *feed, *unused; /* bytes from the layer below */
    size_t unused_length;
} layer;

struct msf_stream {
    const msf_input *input;
    int descriptor;
    uint64_t position, inflated;
    layer layers[3], *top;
    msf_gzip *gzip;
    bool between_members, converting;
    const char *encoding;
    iconv_t converter;
};

static msfreq_status system_failure(const char *action, msfreq_error *error)
{
    char room[128] = "unknown error";
    /* The GNU strerror_r returns the text, and the POSIX one writes it to `room`. */
    const typeof(strerror_r(0, room, 0)) result = strerror_r(errno, room, sizeof room);
    return MSF_FAIL(error, MSFREQ_ERROR_IO, "cannot be %s: %s", action,
                    _Generic(result, char *: result, default: room));
}

/* Opening a named pipe waits for its writer, and a signal can interrupt the wait. */
static int open_file(const char *path)
{
    int descriptor;
    do
        descriptor = open(path, O_RDONLY | O_CLOEXEC);
    while (descriptor < 0 && errno == EINTR);
    return descriptor;
}

static ssize_t read_descriptor(int descriptor, char *buffer, size_t capacity)
{
    for (;;) {
        ssize_t length = read(descriptor, buffer, capacity);
        if (length >= 0 || (errno != EINTR && errno != EAGAIN))
            return length;
        poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, -1);
    }
}

static msfreq_status draw_stored(msf_stream *stream, layer *, char *buffer, size_t capacity,
                                 size_t *length, msfreq_error *error)
{
    const msf_input *input = stream->input;
    if (input->kind == MSF_INPUT_MEMORY) {
        *length = (size_t)MSF_MIN(capacity, input->length - stream->position);
        if (*length)
            memcpy(buffer, input->bytes + stream->position, *length);
    } else if (input->kind == MSF_INPUT_CALLBACK) {
        int64_t given = input->callback(input->context, buffer, capacity);
        if (given < 0 || (uint64_t)given > capacity)
            return MSF_FAIL(error, MSFREQ_ERROR_IO, "the read callback failed");
        *length = (size_t)given;
    } else {
        ssize_t given = read_descriptor(stream->descriptor, buffer, capacity);
        if (given < 0)
            return system_failure("read", error);
        *length = (size_t)given;
    }
    stream->position += *length;
    return MSFREQ_OK;
}

static void drop_ready(layer *self, size_t length)
{
    self->ready_length -= length;
    memmove(self->ready, self->ready + length, self->ready_length);
}

static msfreq_status fill(msf_stream *stream, layer *self, char *buffer, size_t capacity,
                          size_t *length, msfreq_error *error)
{
    for (*length = 0; *length < capacity && (self->ready_length || !self->ended);) {
        size_t room = capacity - *length, drawn = 0;
        if (self->ready_length) {
            drawn = MSF_MIN(room, self->ready_length);
            memcpy(buffer + *length, self->ready, drawn);
            drop_ready(self, drawn);
        } else if (room < PEEK_BYTES) { /* perhaps too little for one character */
            MSF_TRY(self->draw(stream, self, self->ready, PEEK_BYTES, &self->ready_length, error));
            self->ended = self->ready_length == 0;
        } else {
            MSF_TRY(self->draw(stream, self, buffer + *length, room, &drawn, error));
            self->ended = drawn == 0;
        }
        *length += drawn;
    }
    return MSFREQ_OK;
}

/* Tops up the bytes that a layer has from below, and says how many are new. */
static msfreq_status refeed(msf_stream *stream, layer *self, size_t *added, msfreq_error *error)
{
    self->unused = memmove(self->feed, self->unused, self->unused_length);
    MSF_TRY(fill(stream, self - 1, self->feed + self->unused_length,
                 FEED_BYTES - self->unused_length, added, error));
    self->unused_length += *added;
    return MSFREQ_OK;
}

static msfreq_status draw_inflated(msf_stream *stream, layer *self, char *buffer, size_t capacity,
                                   size_t *length, msfreq_error *error)
{
    msf_window output = {buffer, capacity};
    for (*length = 0; *length == 0; *length = capacity - output.length) {
        /* A member's header is best read in one piece. */
        size_t added;
        if (self->unused_length < (stream->between_members ? HEADER_BYTES : 1))
            MSF_TRY(refeed(stream, self, &added, error));
        if (stream->between_members && self->unused_length == 0)
            return MSFREQ_OK;
        if (stream->between_members && *self->unused == '\0') { /* tapes pad with zeros */
            for (; self->unused_length && *self->unused == '\0'; self->unused++)
                self->unused_length--;
            continue;
        }
        const bool has_input = self->unused_length > 0;
        msf_window input = {self->unused, self->unused_length};
        MSF_TRY(msf_gzip_inflate(stream->gzip, &input, &output, &stream->between_members, error));
        self->unused = input.next;
        self->unused_length = input.length;
        if (!has_input && output.length == capacity && !stream->between_members)
            return MSF_FAIL(error, MSFREQ_ERROR_IO, "the gzip data is cut short");
    }
    stream->inflated += *length;
    if (stream->inflated > BOMB_BYTES && stream->inflated / BOMB_RATIO > stream->position)
        return MSF_FAIL(error, MSFREQ_ERROR_LIMIT,
                        "the gzip data has grown past 1 GiB at more than %d times its size; if "
                        "that is intended, pipe it in through gzip -dc",
                        BOMB_RATIO);
    return MSFREQ_OK;
}

static msfreq_status draw_converted(msf_stream *stream, layer *self, char *buffer, size_t capacity,
                                    size_t *length, msfreq_error *error)
{
    size_t added, offered, room = capacity;
    do { /* Some bytes, such as a byte-order mark, convert to nothing. */
        if (self->unused_length < PEEK_BYTES)
            MSF_TRY(refeed(stream, self, &added, error));
        offered = self->unused_length;
        /* With no input, iconv gives up any character that it was holding back. */
        iconv(stream->converter, offered ? &self->unused : nullptr, &self->unused_length, &buffer,
              &room);
    } while (room == capacity && self->unused_length < offered);
    *length = capacity - room;
    if (*length == 0 && self->unused_length)
        return MSF_FAIL(error, MSFREQ_ERROR_IO,
                        "the text should be %s, by its byte-order mark or `encoding`, but it is "
                        "damaged, cut short or in another encoding",
                        stream->encoding);
    return MSFREQ_OK;
}

/* Puts the first bytes of the top layer in its `ready`. */
static msfreq_status peek(msf_stream *stream, msfreq_error *error)
{
    layer *top = stream->top;
    size_t length = 0, drawn = 1;
    for (; length < PEEK_BYTES && drawn; length += drawn)
        MSF_TRY(top->draw(stream, top, top->ready + length, PEEK_BYTES - length, &drawn, error));
    top->ended = drawn == 0;
    top->ready_length = length;
    return MSFREQ_OK;
}

#define STARTS_WITH(self, bytes) starts_with(self, bytes, sizeof(bytes) - 1)

static bool starts_with(const layer *self, const char *bytes, size_t length)
{
    return self->ready_length >= length && memcmp(self->ready, bytes, length) == 0;
}

static msfreq_status push_layer(msf_stream *stream, layer added, msfreq_error *error)
{
    added.feed = added.unused = malloc(FEED_BYTES);
    if (!added.feed)
        return MSF_NO_MEMORY(error);
    *++stream->top = added;
    return MSFREQ_OK;
}

static msfreq_status refuse_binary(const layer *top, msfreq_error *error)
{
    static const struct {
        const char *magic, *name, *command;
    } kinds[] = {
        {"\x1f\x8b", "gzip within gzip", "gzip -dc"},
        {"BZh91AY&SY", "bzip2", "bzip2 -dc"},
        {"\xfd\x37zXZ", "xz", "xz -dc"},
        {"\x28\xb5\x2f\xfd", "Zstandard", "zstd -dc"},
        {"\x04\x22\x4d\x18", "LZ4", "lz4 -dc"},
        {"7z\xbc\xaf", "7-Zip", "7z x -so"},
        {"PK\x03\x04", "a zip archive or a workbook", "unzip -p (or save a workbook as CSV)"},
        {"PAR1\x15", "Parquet", "duckdb -csv -nullvalue '' -c \"FROM read_parquet('FILE')\""},
    };
    layer start = *top;
    if (STARTS_WITH(top, "BZh"))
        start.ready[3] = '9'; /* the level of compression */
    for (size_t i = 0; i < MSF_LENGTH(kinds); i++)
        if (starts_with(&start, kinds[i].magic, strlen(kinds[i].magic)))
            return MSF_FAIL(error, MSFREQ_ERROR_IO,
                            "this is %s, not text; pipe it in through %s, and read -",
                            kinds[i].name, kinds[i].command);
    return MSFREQ_OK;
}

static msfreq_status stack_layers(msf_stream *stream, msfreq_error *error)
{
    MSF_TRY(peek(stream, error));
    if (STARTS_WITH(stream->top, "\x1f\x8b")) {
        stream->gzip = msf_gzip_new();
        if (!stream->gzip)
            return MSF_NO_MEMORY(error);
        MSF_TRY(push_layer(stream, (layer){.draw = draw_inflated}, error));
        MSF_TRY(peek(stream, error));
    }
    layer *top = stream->top;
    if (STARTS_WITH(top, "\xef\xbb\xbf")) {
        drop_ready(top, 3);
        return MSFREQ_OK;
    }
    if (STARTS_WITH(top, "\xff\xfe\0\0") || STARTS_WITH(top, "\0\0\xfe\xff"))
        stream->encoding = "UTF-32";
    else if (STARTS_WITH(top, "\xff\xfe") || STARTS_WITH(top, "\xfe\xff"))
        stream->encoding = "UTF-16";
    MSF_TRY(refuse_binary(top, error));
    if (!*stream->encoding)
        return MSFREQ_OK;
    stream->converter = iconv_open("UTF-8", stream->encoding);
    stream->converting = (intptr_t)stream->converter != -1;
    if (!stream->converting)
        return system_failure("converted to UTF-8", error);
    return push_layer(stream, (layer){.draw = draw_converted}, error);
}

msfreq_status msf_stream_open(const msf_input *input, const char *encoding, msf_stream **stream,
                              msfreq_error *error)
{
    msf_stream *made = calloc(1, sizeof *made);
    if (!made)
        return MSF_NO_MEMORY(error);
    made->input = input;
    made->encoding = encoding;
    made->top = made->layers;
    made->top->draw = draw_stored;
    made->descriptor = input->kind == MSF_INPUT_FILE ? open_file(input->name) : input->descriptor;
    msfreq_status status =
        made->descriptor < 0 ? system_failure("opened", error) : stack_layers(made, error);
    if (status == MSFREQ_OK)
        *stream = made;
    else
        msf_stream_close(made);
    return status;
}

msfreq_status msf_stream_read(msf_stream *stream, char *buffer, size_t capacity, size_t *length,
                              msfreq_error *error)
{
    return fill(stream, stream->top, buffer, capacity, length, error);
}

msfreq_status msf_stream_find_damage(msf_stream *stream, msfreq_error *error)
{
    char unwanted[1 << 14];
    size_t length = stream->inflated ? sizeof unwanted : 0;
    for (size_t done = 0; length == sizeof unwanted && done < DAMAGE_SEARCH_BYTES; done += length)
        MSF_TRY(fill(stream, &stream->layers[1], unwanted, sizeof unwanted, &length, error));
    return MSFREQ_OK;
}

uint64_t msf_stream_position(const msf_stream *stream)
{
    return stream->position;
}

void msf_stream_close(msf_stream *stream)
{
    if (!stream)
        return;
    if (stream->input->kind == MSF_INPUT_FILE && stream->descriptor >= 0)
        close(stream->descriptor);
    if (stream->converting)
        iconv_close(stream->converter);
    msf_gzip_free(stream->gzip);
    for (size_t i = 0; i < MSF_LENGTH(stream->layers); i++)
        free(stream->layers[i].feed);
    free(stream);
}
