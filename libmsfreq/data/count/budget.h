/* Memory for counts: charged against a limit, and on huge pages when it is large. */
#ifndef MSF_BUDGET_H
#define MSF_BUDGET_H

#include "base/error.h"

#include <stdatomic.h>

/* Threads may share one. */
typedef struct msf_budget {
    uint64_t limit; /* 0 for none */
    atomic_uint_fast64_t used;
} msf_budget;

/* Accounts for memory that was obtained in another way. */
msfreq_status msf_budget_charge(msf_budget *budget, size_t bytes, msfreq_error *error);

/* Zeroed memory, whose address goes to the pointer at `pointer_address`. */
msfreq_status msf_budget_allocate(msf_budget *budget, size_t bytes, void *pointer_address,
                                  msfreq_error *error);

/* `bytes` is what was asked for. `memory` may be NULL. */
void msf_budget_free(msf_budget *budget, void *memory, size_t bytes);

/* For an array that is read once, from its start, before it is freed. It is told of each place that
 * the reading reaches, and gives whole pages behind that back to the system. */
void msf_budget_pass(void *memory, size_t bytes_read);

/* The largest request that takes no more pages than one for `bytes`. */
size_t msf_budget_round(size_t bytes);

#endif
