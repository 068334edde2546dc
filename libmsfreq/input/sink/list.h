/* The consumer that hands numbers to the caller in the order of their rows. It needs one worker. */
#ifndef MSF_LIST_H
#define MSF_LIST_H

#include "input/parse/batch.h"

typedef struct msf_list {
    msfreq_numbers_fn take;
    void *context;
    uint64_t length;
} msf_list;

/* The numbers are those of MSF_WEIGHT, and any positions those of MSF_COLUMN. */
msf_consumer msf_list_consumer(msf_list *list);

#endif
