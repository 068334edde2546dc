/* Parsing text into batches of words. */
#ifndef MSF_WORDS_H
#define MSF_WORDS_H

#include "input/parse/account.h"
#include "input/parse/batch.h"
#include "input/parse/layout.h"

/* Gives the words in the rest of the input to `consumer`, as the keys of MSF_COLUMN. */
msfreq_status msf_read_words(msf_scanner *scanner, const msfreq_reader *reader,
                             const msf_pace *pace, msf_consumer consumer, msf_account *account,
                             msfreq_error *error);

#endif
