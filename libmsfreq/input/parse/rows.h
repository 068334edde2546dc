/* Parsing the rows of a table into batches. */
#ifndef MSF_ROWS_H
#define MSF_ROWS_H

#include "input/parse/account.h"
#include "input/parse/batch.h"
#include "input/parse/layout.h"

/* Rows that are held back until the whole input shows whether they are data. */
typedef struct msf_held_rows {
    msf_buffer text;
    bool overflowed;         /* there were too many to keep */
    double sum, least, most; /* of the values of totals */
} msf_held_rows;

/* What reading the rows of one input leaves behind. Start one as {}. */
typedef struct msf_row_report {
    msf_account account;
    msf_held_rows totals, missing;
    uint64_t
        unwhole_line; /* of the first value such as -3 in a column not known to be real, or 0 */
    char unwhole[MSF_QUOTED_BYTES + 1];
} msf_row_report;

/* Gives the rest of the input to `consumer`, and adds to the report. */
msfreq_status msf_read_rows(msf_scanner *scanner, const msfreq_reader *reader,
                            const msf_layout *layout, const msf_pace *pace, msf_consumer consumer,
                            msf_row_report *report, msfreq_error *error);

/* Gives the rows that were held back as `outcome` to `consumer`, by a layout that now takes them as
 * data, and moves them in the account. */
msfreq_status msf_release_held_rows(const msf_layout *layout, msf_consumer consumer, int outcome,
                                    msf_row_report *report, msfreq_error *error);

void msf_row_report_release(msf_row_report *report);

#endif
