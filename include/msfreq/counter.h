/**
 * msfreq_counter - exact counts of a stream of keys
 *
 * A counter takes keys in batches, and holds the degree of each: the sum of its weights. A key is
 * a string of bytes, so "007" is not "7". An integer key stands for its decimal digits, so 7 and
 * "7" are the same key. A key that was added with weight 0 is an item of degree 0.
 *
 * Memory follows the distinct keys, never the number added or the largest id. Small dense ids take
 * about a byte each. Other keys take 32 to 64 bytes, and their own length too if that is over 15.
 * Adding a key takes constant time on average, whatever the keys are.
 *
 * If a call that adds keys fails, some of them may have been counted. The counter stays usable.
 */
#ifndef MSFREQ_COUNTER_H
#define MSFREQ_COUNTER_H

#include "dataset.h"

typedef struct msfreq_counter msfreq_counter;
typedef struct msfreq_ranking msfreq_ranking;

/**
 * Takes one key of `length` bytes, which last until it returns, and its degree. Returning non-zero
 * ends the call with `MSFREQ_ERROR_CANCELLED`.
 */
typedef int32_t (*msfreq_key_fn)(void *context, const char *key, uint64_t length, uint64_t degree);

/** Returns an empty counter, or NULL if memory has run out. */
MSFREQ_API msfreq_counter *msfreq_counter_new(void);

/** Releases `counter`. */
MSFREQ_API void msfreq_counter_free(msfreq_counter *counter);

/**
 * Makes a call fail with `MSFREQ_ERROR_LIMIT` where the counts would need more than `bytes` of
 * memory. The default, 0, is no limit.
 */
MSFREQ_API msfreq_status msfreq_counter_set_memory_limit(msfreq_counter *counter, uint64_t bytes,
                                                         msfreq_error *error);

/**
 * Adds `weights[i]` to the degree of `keys[i]`, or 1 if `weights` is NULL. Batches of a thousand
 * keys or more are fastest. A degree past 64 bits is `MSFREQ_ERROR_OVERFLOW`, here or from the
 * call that next reads the counter.
 */
MSFREQ_API msfreq_status msfreq_counter_add_integers(msfreq_counter *counter, const uint64_t *keys,
                                                     const uint64_t *weights, uint64_t length,
                                                     msfreq_error *error);

/**
 * Does the same for `length` strings. Key i is `bytes` from `offsets[i]` up to `offsets[i + 1]`, so
 * there are `length` + 1 offsets, none smaller than the one before. A key may be empty and may
 * hold any byte. The keys are copied. One of more than 1 GiB is `MSFREQ_ERROR_LIMIT`.
 */
MSFREQ_API msfreq_status msfreq_counter_add_strings(msfreq_counter *counter, const char *bytes,
                                                    const uint64_t *offsets,
                                                    const uint64_t *weights, uint64_t length,
                                                    msfreq_error *error);

/** Adds every key of `other`, which must be another counter, with its degree as the weight. */
MSFREQ_API msfreq_status msfreq_counter_merge(msfreq_counter *counter, const msfreq_counter *other,
                                              msfreq_error *error);

/**
 * Makes the dataset of the degrees so far, which the caller frees. The cost follows the distinct
 * keys. More keys can be added afterwards.
 */
MSFREQ_API msfreq_status msfreq_counter_dataset(const msfreq_counter *counter,
                                                msfreq_dataset **dataset, msfreq_error *error);

/**
 * Calls `visit` once for each key, on this thread, without copying or sorting them. The order
 * differs from run to run. `visit` must not change the counter.
 */
MSFREQ_API msfreq_status msfreq_counter_visit(const msfreq_counter *counter, msfreq_key_fn visit,
                                              void *context, msfreq_error *error);

/**
 * Lists the `most` keys of largest degree, or all if there are fewer: pass UINT64_MAX to export
 * every key. They come by falling degree, and then in the order of their bytes. The caller frees
 * the ranking. The cost is a pass over the keys and a sort of those listed.
 */
MSFREQ_API msfreq_status msfreq_counter_top(const msfreq_counter *counter, uint64_t most,
                                            msfreq_ranking **ranking, msfreq_error *error);

/** Releases `ranking`. */
MSFREQ_API void msfreq_ranking_free(msfreq_ranking *ranking);

/** Returns the number of keys listed. */
MSFREQ_API uint64_t msfreq_ranking_length(const msfreq_ranking *ranking);

/** Returns the number of bytes in all the keys listed. */
MSFREQ_API uint64_t msfreq_ranking_bytes(const msfreq_ranking *ranking);

/** Copies the degrees to an array with room for `capacity` values. */
MSFREQ_API msfreq_status msfreq_ranking_degrees(const msfreq_ranking *ranking, uint64_t *degrees,
                                                uint64_t capacity, msfreq_error *error);

/**
 * Copies the keys in the form that `msfreq_counter_add_strings` takes. `offsets` needs room for
 * one more value than there are keys.
 */
MSFREQ_API msfreq_status msfreq_ranking_keys(const msfreq_ranking *ranking, char *bytes,
                                             uint64_t byte_capacity, uint64_t *offsets,
                                             uint64_t offset_capacity, msfreq_error *error);

#endif
