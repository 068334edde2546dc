/* The consumer that turns rows of numbers into a dataset: values, a histogram, a law or classes. */
#ifndef MSF_NUMBERS_H
#define MSF_NUMBERS_H

#include "data/count/budget.h"
#include "input/parse/batch.h"

typedef struct msf_numbers {
    msfreq_format format;
    bool real;
    double unit;
    msf_budget budget;
    uint32_t worker_count;
    struct msf_number_worker *workers;
    uint64_t next_degree; /* in the law format, which has one worker; 0 at the start of an input */
} msf_numbers;

/* `numbers` starts as {}, and is to be released even if this fails. */
msfreq_status msf_numbers_start(msf_numbers *numbers, const msfreq_reader *reader,
                                msfreq_format format, uint32_t workers, msfreq_error *error);

msf_consumer msf_numbers_consumer(msf_numbers *numbers);

/* Gathers what the workers hold, after the last batch. */
msfreq_status msf_numbers_finish(msf_numbers *numbers, msfreq_dataset **dataset,
                                 msfreq_error *error);

void msf_numbers_release(msf_numbers *numbers);

#endif
