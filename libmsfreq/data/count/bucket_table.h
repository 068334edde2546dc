/* A compact hash table for integer keys, or for short keys. It adds up their weights or numbers
 * them.
 *
 * Counting many keys is bound by visits to memory. Here a key's hash picks a bucket of a few keys
 * that fills one cache line, so one fetch nearly always finds it. A sum has 32 bits. A key whose
 * sum outgrows them is handed on to a msf_key_table for good. */
#ifndef MSF_BUCKET_TABLE_H
#define MSF_BUCKET_TABLE_H

#include "data/count/key_table.h"

/* Start one as {}. It holds keys of one kind: MSF_KEY_INTEGER or short. */
typedef struct msf_bucket_table {
    void *buckets;
    size_t capacity, length; /* in buckets, and in keys */
    bool is_wide;            /* it has short keys */
} msf_bucket_table;

/* One thread's entries for one table, up to MSF_QUEUE_ENTRIES of them. */
typedef struct msf_queue {
    msf_entry *entries;
    size_t length;
    size_t tried;    /* the first entries, which have found a bucket full */
    size_t capacity; /* that the table had then */
} msf_queue;

/* Tries one bucket for each entry of a queue that is not empty. An entry that finds its bucket full
 * stays in the queue to try the next, since waiting here for that to be fetched would be slow. A
 * sum that outgrows its bucket goes to `large`. */
msfreq_status msf_bucket_table_add(msf_bucket_table *table, msf_key_table *large, msf_queue *queue,
                                   msf_intake *intake, msfreq_error *error);

/* Grows a large table now if it is about to need it. */
msfreq_status msf_bucket_table_grow_early(msf_bucket_table *table, const msf_intake *intake,
                                          msfreq_error *error);

/* Copies keys and their sums from the bucket `*next` on, and moves that on. Returns how many, which
 * is at most `capacity`. */
size_t msf_bucket_table_list(const msf_bucket_table *table, size_t *next, msf_key *keys,
                             uint64_t *sums, size_t capacity);

void msf_bucket_table_release(msf_bucket_table *table, msf_budget *budget);

#endif
