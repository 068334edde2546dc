/* One input as plain bytes: opened, decompressed, and converted to UTF-8. */
#ifndef MSF_STREAM_H
#define MSF_STREAM_H

#include "input/settings/source.h"

typedef struct msf_stream msf_stream;

/* `encoding` is that of an input with no byte-order mark, or "" to leave its bytes as they are.
 * Failures here and below name no file: the caller adds it. */
msfreq_status msf_stream_open(const msf_input *input, const char *encoding, msf_stream **stream,
                              msfreq_error *error);

/* Fills `buffer`. Fewer bytes than `capacity` mean that the input has ended. */
msfreq_status msf_stream_read(msf_stream *stream, char *buffer, size_t capacity, size_t *length,
                              msfreq_error *error);

/* Damage in gzip data may come out as a bad row, long before the checksum that reveals it. This
 * reads on for a moment, and reports such damage if it finds any. */
msfreq_status msf_stream_find_damage(msf_stream *stream, msfreq_error *error);

/* The bytes taken from the input so far, as they are stored there. */
uint64_t msf_stream_position(const msf_stream *stream);

void msf_stream_close(msf_stream *stream);

#endif
