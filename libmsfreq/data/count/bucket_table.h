/* A compact hash table that adds up the weights of integer keys, or of short keys.
 *
 * Counting many keys is bound by visits to memory. Here a key's hash picks a bucket of a few keys
 * that fills one cache line, so one fetch nearly always finds it. Its sum
 * has 32 bits. A key whose sum outgrows them is handed on to a msf_key_table for good. */
#ifndef MSF_BUCKET_TABLE_H
#define MSF_BUCKET_TABLE_H

#include "data/count/key_table.h"

enum {
    MSF_MOST_ENTRIES = 256 /* that are added at once */
};

/* Start one as {0}. It holds keys of one kind: MSF_KEY_INTEGER or short. */
typedef struct msf_bucket_table {
    void *buckets;
    size_t capacity, length; /* in buckets, and in keys */
    bool is_wide;            /* it has short keys */
} msf_bucket_table;

/* The number of new integer keys, by their width in bits. */
typedef struct msf_widths {
    uint64_t keys[65];
} msf_widths;

/* Some entries of a batch, by their places in it. */
typedef struct msf_entry_list {
    size_t length;
    uint16_t places[MSF_MOST_ENTRIES + 1];
} msf_entry_list;

/* Adds the weights of the `chosen` entries. One that is for the key table instead is appended to
 * `outgrown`, with any sum so far added to its weight. */
msfreq_status msf_bucket_table_add(msf_bucket_table *table, msf_entry *entries,
                                   const msf_entry_list *chosen, uint64_t seed, msf_budget *budget,
                                   msf_widths *widths, msf_entry_list *outgrown,
                                   msfreq_error *error);

/* Copies keys and their sums from the bucket `*next` on, and moves that on. Returns how many, which
 * is at most `capacity`. */
size_t msf_bucket_table_list(const msf_bucket_table *table, size_t *next, msf_key *keys,
                             uint64_t *sums, size_t capacity);

void msf_bucket_table_release(msf_bucket_table *table, msf_budget *budget);

#endif
