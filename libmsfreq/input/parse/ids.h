/* The keys of a column that holds numeric ids, in which some spellings are not ids. */
#ifndef MSF_IDS_H
#define MSF_IDS_H

#include "data/count/key_table.h"
#include "input/parse/batch.h"
#include "input/parse/layout.h"

typedef enum msf_id_kind {
    MSF_ID,
    MSF_ID_MISSING, /* such as NULL */
    MSF_ID_NO_NODE  /* -1 as the target of a link */
} msf_id_kind;

/* Among numeric ids, a key that does not start so is a word. It must not be empty. */
static inline bool msf_starts_as_number(msf_slice key)
{
    return msf_is_digit(key.text[key.length > 1 && *key.text == '-']);
}

/* For padded text that is not a plain integer. It makes `key` the integer if the text is such as
 * 7.0 or 1e+05, as data frames write ids, and adds to the evidence. */
msf_id_kind msf_read_id(msf_slice text, const msf_layout *layout, msf_role role, msf_key *key,
                        msf_evidence *evidence);

/* A number that is all but unique to a key, and is the key itself if that is an integer. */
static inline uint64_t msf_key_number(msf_key key)
{
    if (msf_key_kind(key) == MSF_KEY_LONG)
        return XXH3_64bits(key.text, msf_key_detail(key));
    const uint64_t high = key.high ^ msf_integer_key(0).high;
    return key.low + (high ^ high >> 29) * UINT64_C(0x9e3779b97f4a7c15);
}

static inline bool msf_is_within_bounds(const msf_wanted *wanted, msf_key key)
{
    return !wanted->is_bounded ||
           (msf_key_kind(key) == MSF_KEY_INTEGER && key.low - 1 < wanted->declared_ids);
}

#endif
