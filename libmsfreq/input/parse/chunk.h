/* The fast way to parse: a chunk of ordinary rows at once, one column after another. */
#ifndef MSF_CHUNK_H
#define MSF_CHUNK_H

#include "input/parse/batch.h"
#include "input/parse/layout.h"

/* Fills the batch from up to MSF_CHUNK_BYTES of whole lines, and counts them. Returns false unless
 * every row is ordinary: of the usual width, and with nothing to skip or report. */
bool msf_parse_chunk(const msf_simd *simd, const msf_layout *layout, msf_slice text,
                     msf_row_buffer *buffer, uint32_t *lines);

#endif
