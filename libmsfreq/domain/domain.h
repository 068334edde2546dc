/* The table of operations behind a domain: what one observation is. The search for xmin and the
 * bootstrap call only these, and so serve whole numbers, real values and classes alike. */
#ifndef MSF_DOMAIN_H
#define MSF_DOMAIN_H

#include "base/random.h"
#include "data/rows.h"
#include "domain/ks.h"

/* The likelihood fit of a power law to each tail of a table, in closed form. It gives the same
 * answers as the series engine, a hundred times sooner, which a bootstrap of xmin needs. */
typedef struct msf_power_tails {
    bool allows_top_code;
    /* Returns NULL if memory runs out. Release the result with free(). */
    void *(*prepare)(msf_table table, const double *tails);
    /* Fits the rows from ks->first, and writes b1 = -alpha. Returns the KS distance, or NaN if
     * alpha is beyond double precision. */
    double (*fit)(const void *prepared, msf_ks *ks, double *b1);
    /* NULL, or counts the candidates straight after ks->first, up to `most`, that the first hint
     * shows to be over the limit. It is much quicker than fitting them. */
    size_t (*count_beaten)(const void *prepared, const msf_ks *ks, size_t most);
} msf_power_tails;

typedef struct msf_domain {
    const msf_power_tails *power_tails; /* may be NULL */

    /* Any model fits the last few rows of a table, or the last few values before an xmax, and so
     * they would always win a search. These keep its candidates away from both. */
    size_t spare_rows;
    uint64_t (*highest_candidate)(msf_range searched);

    /* The range of true values that are recorded within `range`: wider, if the table is rounded. */
    msf_range (*source_range)(msf_table table, msf_range range);

    /* Prepares to draw tables of up to `items` from `source`, recorded as `table` was within
     * `range`. Release the result even after a failure. */
    msfreq_status (*start_drawing)(const msfreq_model *source, msf_table table, msf_range range,
                                   uint64_t items, void **drawing, msfreq_error *error);
    /* Appends one table to `rows`. It can fail only for want of memory. */
    msfreq_status (*draw)(const void *drawing, msf_random *random, uint64_t items, msf_rows *rows);
    void (*release_drawing)(void *drawing);
} msf_domain;

/* Keeps a factor of 2 below xmax and, among whole numbers, 10 degrees. */
uint64_t msf_well_below_xmax(msf_range searched);

/* For a domain that is recorded exactly. */
msf_range msf_same_range(msf_table table, msf_range range);

/* Pools the rows from number `first` on that lie in the open class of a top-coded `kind`. */
void msf_apply_top_code(const msf_kind *kind, msf_rows *rows, size_t first);

#endif
