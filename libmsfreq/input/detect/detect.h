/* Finding the layout of an input from its first rows. */
#ifndef MSF_DETECT_H
#define MSF_DETECT_H

#include "input/detect/survey.h"
#include "input/parse/account.h"

/* Finds the layout from the start of the input, and passes over what comes before the data.
 * Free the names of its header even if this fails. */
msfreq_status msf_find_layout(msf_scanner *scanner, const msfreq_reader *reader,
                              msf_precedent *precedent, msf_layout *layout, msf_account *account,
                              msfreq_error *error);

#endif
