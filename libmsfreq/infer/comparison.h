/* Several families on one range, and the tests between them. */
#ifndef MSF_COMPARISON_H
#define MSF_COMPARISON_H

#include "infer/fit.h"

typedef struct msf_entry {
    const msf_family *family;
    msfreq_status status;
    char reason[256]; /* why it could not be fitted */
    msfreq_fit fit;
    msfreq_model tested; /* its fit without weights */
} msf_entry;

/* Sums, over items or bins, of how much better one fit scores than another, and of its square. */
typedef struct msf_lead {
    double sum, squares;
} msf_lead;

struct msfreq_comparison {
    size_t length;
    /* Both are `length` if nothing could be fitted. The leader is the one that chose xmin. */
    size_t preferred, leader;
    bool has_tests;
    msf_entry at[MSF_MOST_FAMILIES];
    msf_lead leads[MSF_MOST_FAMILIES][MSF_MOST_FAMILIES]; /* of the row over an earlier column */
};

/* Which of the families gets the first chance to choose xmin. */
size_t msf_first_in_turn(const msf_family *const *families, size_t length);

/* Families that cannot be fitted are recorded as such, even if that is all of them. `last_resort`
 * may be NULL; it is added if no other describes the data. */
msfreq_status msf_compare(const msf_plan *plan, msf_table table, const msf_family *const *families,
                          size_t length, const msf_family *last_resort,
                          msfreq_comparison **comparison, msfreq_error *error);

/* One fit against another, as msfreq_comparison_test describes it. */
typedef struct msf_contest {
    msfreq_test test;
    double advantage, statistic, p_value;
    double vuong, vuong_p_value; /* for any pair of likelihood fits, nested or not; otherwise NaN */
} msf_contest;

/* Both must have been fitted. */
msf_contest msf_contest_between(const msfreq_comparison *comparison, size_t first, size_t second);

#endif
