/* Checks that need the whole input. The audit sees each batch on its way to another consumer, keeps
 * a few sums, and at the end says whether they bear out the layout. Failures name no file. */
#ifndef MSF_AUDIT_H
#define MSF_AUDIT_H

#include "input/parse/rows.h"

enum {
    MSF_LAST_NUMBERS = 8 /* as many as there may be rows such as Mean and Max below a total */
};

/* The last numbers of some batches, from the latest back. */
typedef struct msf_ending {
    size_t length, blocks[MSF_LAST_NUMBERS];
    double numbers[MSF_LAST_NUMBERS];
} msf_ending;

/* What the batches have shown. Sums of hashes make the links take constant memory. */
typedef struct msf_findings {
    /* Of the current input. */
    msf_evidence evidence;
    uint64_t rows;
    uint64_t wordy_links; /* between two words, among numeric ids */
    size_t first_word_block;
    char first_word[MSF_QUOTED_BYTES + 1]; /* the source of the first of those */
    double sum, first;                     /* of the numbers that a total would add up */
    size_t first_block;
    msf_ending ending;
    uint64_t doubtful_matches; /* rows with a key of a doubtful first row; not all are counted */
    bool refutes_sizes;        /* an id is no number, or is above the first source */

    /* Of all inputs. */
    uint64_t links; /* that are no loops; each batch counts only its first few */
    msf_balance balance;
    uint64_t earliest, latest; /* ranks of times above 0 */
} msf_findings;

/* Start one as {}. */
typedef struct msf_audit {
    const msfreq_reader *reader;
    const msf_layout *layout;
    const msf_simd *simd;
    msf_consumer next;
    uint32_t worker_count;
    struct msf_audit_worker *workers;
    msf_findings all;
    bool has_fractions;
    uint64_t first_link[2]; /* which may be the numbers of nodes and of links instead */
} msf_audit;

/* Prepares for the rows of the next input, and sets `consumer` to take them in place of itself. */
msfreq_status msf_audit_open(msf_audit *audit, const msfreq_reader *reader,
                             const msf_layout *layout, uint32_t workers, msf_consumer *consumer,
                             msfreq_error *error);

/* Comes after the last row of an input. It decides on the rows that were held back, and passes on
 * those that are data. `line` is set to the one at fault, or 0. */
msfreq_status msf_audit_close(msf_audit *audit, msf_row_report *report, uint64_t *line,
                              msfreq_error *error);

/* Comes after the last input, whose layout is `layout`. */
msfreq_status msf_audit_finish(const msf_audit *audit, const msfreq_reader *reader,
                               const msf_layout *layout, msfreq_error *error);

void msf_audit_release(msf_audit *audit);

#endif
