/* Parsing the rows of a table into batches. */
#ifndef MSF_ROWS_H
#define MSF_ROWS_H

#include "input/parse/batch.h"
#include "input/parse/layout.h"

/* Gives the rest of the input to `consumer`, and adds to the account. */
msfreq_status msf_read_rows(msf_scanner *scanner, const msfreq_reader *reader,
                            const msf_layout *layout, const msf_pace *pace, msf_consumer consumer,
                            msf_account *account, msfreq_error *error);

#endif
