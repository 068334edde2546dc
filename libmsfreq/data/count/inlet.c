#include "data/count/inlet.h"

#include "base/memory.h"

enum {
    BATCH = 512
};

void msf_key_store_start(msf_key_store *store, msf_budget *budget)
{
    *store = (msf_key_store){.lock = MSF_BRIEF_LOCK};
    msf_shards_start(&store->keys, budget, nullptr);
    msf_shards_start(&store->serials, budget, nullptr);
}

void msf_key_store_release(msf_key_store *store)
{
    msf_shards_release(&store->keys);
    msf_shards_release(&store->serials);
    pthread_mutex_destroy(&store->lock);
}

msf_inlet msf_inlet_of(msf_key_store *store)
{
    return (msf_inlet){
        .store = store, .keys.shards = &store->keys, .serials.shards = &store->serials};
}

/* Tries the stem of the middle key, since the first may be a name or an oddity. */
static bool find_common_stem(const msf_key *keys, size_t length, msf_stem *stem)
{
    if (msf_key_kind(keys[length / 2]) >= MSF_KEY_INTEGER)
        return false;
    *stem = msf_stem_of(keys[length / 2]);
    size_t matches = 0;
    for (size_t i = 0; i < length; i++)
        matches += msf_serial_of(stem, keys[i], &(uint64_t){});
    return 4 * matches > 3 * length;
}

static void learn_choice(msf_inlet *inlet, const msf_key *keys, size_t length)
{
    msf_key_store *store = inlet->store;
    pthread_mutex_lock(&store->lock);
    if (!store->has_chosen)
        store->has_stem = find_common_stem(keys, length, &store->stem);
    store->has_chosen = inlet->knows_choice = true;
    pthread_mutex_unlock(&store->lock);
}

/* For up to BATCH keys. */
static msfreq_status divide_keys(msf_inlet *inlet, const msf_key *keys, const uint64_t *weights,
                                 uint64_t weight, size_t length, msfreq_error *error)
{
    const msf_stem stem = inlet->store->stem;
    uint64_t serials[BATCH], serial_weights[BATCH], other_weights[BATCH];
    msf_key others[BATCH];
    size_t numbered = 0, left = 0;
    for (size_t i = 0; i < length; i++) {
        const uint64_t added = weights ? weights[i] : weight;
        if (msf_serial_of(&stem, keys[i], &serials[numbered])) {
            serial_weights[numbered++] = added;
        } else {
            others[left] = keys[i];
            other_weights[left++] = added;
        }
    }
    if (left)
        MSF_TRY(msf_feed_keys(&inlet->keys, others, other_weights, 0, left, error));
    return msf_feed_integers(&inlet->serials, serials, weights ? serial_weights : nullptr, weight,
                             numbered, error);
}

msfreq_status msf_inlet_feed_keys(msf_inlet *inlet, const msf_key *keys, const uint64_t *weights,
                                  uint64_t weight, size_t length, msfreq_error *error)
{
    if (length == 0)
        return MSFREQ_OK;
    if (!inlet->knows_choice)
        learn_choice(inlet, keys, length);
    if (!inlet->store->has_stem)
        return msf_feed_keys(&inlet->keys, keys, weights, weight, length, error);
    for (size_t done = 0; done < length; done += BATCH)
        MSF_TRY(divide_keys(inlet, keys + done, weights ? weights + done : nullptr, weight,
                            MSF_MIN(BATCH, length - done), error));
    return MSFREQ_OK;
}

/* Both are flushed even after a failure, so that no key turns up during a later call. */
msfreq_status msf_inlet_flush(msf_inlet *inlet, msfreq_error *error)
{
    const msfreq_status first = msf_feeder_flush(&inlet->keys, error);
    const msfreq_status second =
        msf_feeder_flush(&inlet->serials, first == MSFREQ_OK ? error : nullptr);
    return first == MSFREQ_OK ? second : first;
}

msfreq_status msf_inlet_finish(msf_inlet *inlet, msf_inlet *own, msfreq_error *error)
{
    MSF_TRY(msf_feeder_finish(&inlet->keys, &own->keys, error));
    return msf_feeder_finish(&inlet->serials, &own->serials, error);
}

void msf_inlet_release(msf_inlet *inlet)
{
    msf_feeder_release(&inlet->keys);
    msf_feeder_release(&inlet->serials);
}
