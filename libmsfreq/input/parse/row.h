/* The careful way to parse: the cells of one row that has the right shape. */
#ifndef MSF_ROW_H
#define MSF_ROW_H

#include "input/parse/account.h"
#include "input/parse/batch.h"
#include "input/parse/layout.h"

typedef struct msf_row_outcome {
    int skip; /* why the row was not added, or -1 */
    msf_slice
        unwhole;  /* a value such as -3, which is an error unless the values prove to be real */
    double total; /* of a row that is held back as one */
} msf_row_outcome;

/* Appends a row to the batch, or says why not. The text of a row that is added may be changed. */
msfreq_status msf_parse_row(const msf_layout *layout, const msf_row *row, const msf_field *fields,
                            msf_row_buffer *buffer, msf_row_outcome *outcome, msfreq_error *error);

/* Says why a cell is not the number that its column needs. */
msfreq_status msf_refuse_number(msf_slice text, const msf_layout *layout, msf_role role,
                                msfreq_error *error);

#endif
