/* A dataset: a table that owns its rows. */
#ifndef MSF_DATASET_H
#define MSF_DATASET_H

#include "base/error.h"
#include "data/rows.h"

#include <stdatomic.h>

struct msfreq_dataset {
    msf_table table;
    msf_kind kind;
    uint64_t items; /* N, as stored */
    uint64_t size;  /* S, or 0 unless the table is plain */
    uint64_t zeros; /* the items left out, as stored */
    atomic_size_t holders;
};

/* Copies `table`, and its kind, into a new dataset. */
msfreq_status msf_dataset_new(msf_table table, uint64_t zeros, msfreq_dataset **dataset,
                              msfreq_error *error);

/* The same without copying the rows. It takes their arrays, even if it fails, and empties `rows`.
 */
msfreq_status msf_dataset_adopt(msf_rows *rows, const msf_kind *kind, uint64_t zeros,
                                msfreq_dataset **dataset, msfreq_error *error);

/* Keeps a dataset alive for a result that outlives the caller's hold. msfreq_dataset_free lets go.
 */
msfreq_dataset *msf_dataset_hold(const msfreq_dataset *dataset);

/* Fails unless the dataset is of exact whole numbers with true counts. `job` completes "... needs".
 */
msfreq_status msf_dataset_require_plain(const msfreq_dataset *dataset, const char *job,
                                        msfreq_error *error);

#endif
