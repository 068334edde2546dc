/* Finding the layout of an input from its first rows. */
#ifndef MSF_DETECT_H
#define MSF_DETECT_H

#include "input/parse/layout.h"

/* Finds the layout from the start of the input, and passes over what comes before the data.
 * `earlier` is the format of the inputs before it, for when this one does not settle its own.
 * Release the layout even if this fails. */
msfreq_status msf_find_layout(msf_scanner *scanner, const msfreq_reader *reader,
                              msfreq_format earlier, msf_layout *layout, msf_account *account,
                              msfreq_error *error);

void msf_layout_release(msf_layout *layout);

#endif
