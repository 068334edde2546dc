/* What became of the rows of an input. */
#ifndef MSF_ACCOUNT_H
#define MSF_ACCOUNT_H

#include "base/error.h"

enum {
    MSF_SKIP_REASONS = MSFREQ_SKIP_LONE_NODE + 1,

    /* Rows that are held back until the whole input shows whether they are data. */
    MSF_HELD_TOTAL = MSF_SKIP_REASONS,
    MSF_HELD_MISSING,
    MSF_ROW_OUTCOMES
};

typedef struct msf_account {
    uint64_t rows;
    uint64_t skipped[MSF_ROW_OUTCOMES], first_line[MSF_ROW_OUTCOMES];
} msf_account;

/* Adds `rows` skipped rows, the first of which is at `line`. */
static inline void msf_note_skipped(msf_account *account, int reason, uint64_t rows, uint64_t line)
{
    if (rows && (account->skipped[reason] == 0 || line < account->first_line[reason]))
        account->first_line[reason] = line;
    account->skipped[reason] += rows;
}

#endif
