/* Many ids are a fixed stem and a few digits, as in Q42, tt0111161 or user_7. Such a key can be
 * told by a serial number, which is small, and so quicker to count than its text. */
#ifndef MSF_STEM_H
#define MSF_STEM_H

#include "data/count/key.h"

enum {
    MSF_SERIAL_DIGITS = 7 /* with more, the cells would not stay in a cache, and text is quicker */
};

/* The first bytes of some short keys. */
typedef struct msf_stem {
    __uint128_t bytes, mask;
    size_t length;
} msf_stem;

/* Keys are numbered by their count of digits first, so that 7 and 007 stay apart. This is the
 * serial number of the key that has so many zeros. */
static inline uint64_t msf_first_serial(size_t digits)
{
    static const uint32_t firsts[] = {0, 0, 10, 110, 1110, 11110, 111110, 1111110};
    return firsts[digits];
}

static inline __uint128_t msf_short_key_bytes(msf_key key)
{
    return (__uint128_t)key.high << 64 | key.low;
}

/* What is left of a short key without its last digits. */
static inline msf_stem msf_stem_of(msf_key key)
{
    const __uint128_t bytes = msf_short_key_bytes(key);
    const size_t whole = msf_key_kind(key) - 1;
    size_t length = whole;
    while (length && whole - length < MSF_SERIAL_DIGITS &&
           (uint8_t)((bytes >> 8 * (length - 1)) - '0') <= 9)
        length--;
    const __uint128_t mask = ((__uint128_t)1 << 8 * length) - 1;
    return (msf_stem){bytes & mask, mask, length};
}

/* Whether a key of any kind is short, and is the stem and some digits. */
static inline bool msf_serial_of(const msf_stem *stem, msf_key key, uint64_t *serial)
{
    const __uint128_t bytes = msf_short_key_bytes(key);
    const size_t digits = msf_key_kind(key) - 1 - stem->length;
    if (digits - 1 >= MSF_SERIAL_DIGITS || (bytes & stem->mask) != stem->bytes ||
        !msf_read_digits((uint64_t)(bytes >> 8 * stem->length), digits, serial))
        return false;
    *serial += msf_first_serial(digits);
    return true;
}

static inline msf_key msf_key_of_serial(const msf_stem *stem, uint64_t serial)
{
    uint64_t text = 0;
    size_t digits = 0;
    /* Counted from 1, it is a number in base 10 whose digits run from 1 to 10. */
    for (uint64_t left = serial + 1; left; left = (left - 1) / 10, digits++)
        text = text << 8 | ('0' + (left - 1) % 10);
    const __uint128_t bytes = stem->bytes | (__uint128_t)text << 8 * stem->length;
    return (msf_key){.low = (uint64_t)bytes,
                     .high = (uint64_t)(bytes >> 64) | (uint64_t)(stem->length + digits + 1)
                                                           << MSF_KEY_KIND_SHIFT};
}

#endif
