/* Unicode words: which characters make them, and their case-folded, composed spelling. */
#ifndef MSF_FOLDING_H
#define MSF_FOLDING_H

#include "input/bytes/scanner.h"

/* One thread's memory of the characters that it has met. Start one as {}. */
typedef struct msf_word_splitter {
    uint32_t *characters;
    msf_buffer word;
} msf_word_splitter;

/* Takes one character from `text`. A byte that is not UTF-8 gives minus its value. */
int32_t msf_take_character(msf_slice *text);

/* Takes the next word from `text`, whose ASCII is all lower-case letters and digits. The word is
 * padded and lasts until the next call. It is empty if there are no more. Text that is not UTF-8
 * is an error. */
msfreq_status msf_take_word(msf_word_splitter *splitter, msf_slice *text, msf_slice *word,
                            msfreq_error *error);

void msf_word_splitter_release(msf_word_splitter *splitter);

#endif
