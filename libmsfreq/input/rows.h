/* Parsing the rows of a table into batches. */
#ifndef MSF_ROWS_H
#define MSF_ROWS_H

#include "input/batch.h"
#include "input/layout.h"

/* Gives the rest of the input to `consumer`, and adds to the account. */
msfreq_status msf_read_rows(msf_scanner *scanner, const msfreq_reader *reader,
                            const msf_layout *layout, const msf_pace *pace, msf_consumer consumer,
                            msf_account *account, msfreq_error *error);

/* The rest is for the two ways of filling a batch: a chunk at once, and row by row. */

/* What one worker fills. */
typedef struct msf_row_buffer {
    msf_batch batch;
    uint64_t integers[MSF_ROLES][MSF_BATCH_ROWS];
    msf_key keys[MSF_ROLES][MSF_BATCH_ROWS];
    uint32_t ends[1 + MSF_CHUNK_POSITIONS];
} msf_row_buffer;

/* Fills the batch from up to MSF_CHUNK_BYTES of whole lines, and counts them. Returns false unless
 * every row is ordinary: of the usual width, and with nothing to skip, unescape or report. */
bool msf_parse_chunk(const msf_kernel *kernel, const msf_layout *layout, msf_span chunk,
                     msf_row_buffer *buffer, uint32_t *lines);

/* Appends one row to the batch, or sets `skip` to the reason why not; else it is -1. The row's
 * text may be changed. `fields` reaches one past the width and every wanted column. */
msfreq_status msf_parse_row(const msf_layout *layout, const msf_row *row, const msf_field *fields,
                            msf_row_buffer *buffer, int *skip, msfreq_error *error);

#endif
