/* Two integers of up to 56 bits make a short key. Any other pair is a long key: the two keys as
 * they are in memory, without their pointers, and then the text of those that are long. */
#include "input/pairs.h"

#include "base/memory.h"

static const uint64_t packed_kind = (uint64_t)(MSF_KEY_SHORT + 1) << MSF_KEY_KIND_SHIFT;

static bool is_packable(msf_key key)
{
    return msf_key_kind(key) == MSF_KEY_INTEGER && key.low >> MSF_KEY_KIND_SHIFT == 0;
}

static size_t text_length(msf_key key)
{
    return msf_key_kind(key) == MSF_KEY_LONG ? msf_key_detail(key) : 0;
}

static bool comes_after(msf_key first, msf_key second)
{
    if (first.high != second.high)
        return first.high > second.high;
    return text_length(first) ? memcmp(first.text, second.text, text_length(first)) > 0
                              : first.low > second.low;
}

bool msf_join_pair(msf_key from, msf_key to, bool ordered, msf_buffer *room, msf_key *pair)
{
    bool turn = !ordered && comes_after(from, to);
    const msf_key ends[2] = {turn ? to : from, turn ? from : to};
    if (is_packable(from) && is_packable(to)) {
        *pair = (msf_key){.low = ends[0].low, .high = packed_kind | ends[1].low};
        return true;
    }
    if (!msf_reserve(&room->bytes, &room->capacity,
                     sizeof ends + text_length(from) + text_length(to), 1))
        return false;
    size_t length = sizeof ends;
    for (size_t i = 0; i < 2; i++) {
        msf_key bare = {.low = text_length(ends[i]) ? 0 : ends[i].low, .high = ends[i].high};
        memcpy(room->bytes + i * sizeof bare, &bare, sizeof bare);
        if (text_length(bare))
            memcpy(room->bytes + length, ends[i].text, text_length(bare));
        length += text_length(bare);
    }
    *pair = msf_long_key(room->bytes, length);
    return true;
}

void msf_split_pair(msf_key pair, msf_key *from, msf_key *to)
{
    if (msf_key_kind(pair) != MSF_KEY_LONG) {
        *from = msf_integer_key(pair.low);
        *to = msf_integer_key(msf_key_detail(pair));
        return;
    }
    memcpy(from, pair.text, sizeof *from);
    memcpy(to, pair.text + sizeof *from, sizeof *to);
    if (text_length(*from))
        from->text = pair.text + 2 * sizeof pair;
    if (text_length(*to))
        to->text = pair.text + 2 * sizeof pair + text_length(*from);
}
