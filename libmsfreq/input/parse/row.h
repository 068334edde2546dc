/* The careful way to parse: one row, which may be data, something to skip, or a mistake. */
#ifndef MSF_ROW_H
#define MSF_ROW_H

#include "input/parse/batch.h"
#include "input/parse/layout.h"

/* Appends one row to the batch, or sets `skip` to the reason why not; else it is -1. The row's
 * text may be changed. `fields` reaches one past the width and every wanted column. */
msfreq_status msf_parse_row(const msf_layout *layout, const msf_row *row, const msf_field *fields,
                            msf_row_buffer *buffer, int *skip, msfreq_error *error);

#endif
