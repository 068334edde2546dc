/* A key, packed in 16 bytes so that most keys are compared without following a pointer. */
#ifndef MSF_KEY_H
#define MSF_KEY_H

#include <stdckdint.h>
#include <stdint.h>
#include <string.h>

enum {
    MSF_KEY_SHORT = 15,   /* the most bytes that are held in the key itself */
    MSF_KEY_DIGITS = 20,  /* of the largest integer */
    MSF_KEY_PADDING = 32, /* text is read in words, up to this far from its start */

    /* The top byte of `high`: one of these, or the length of a short key plus 1. Never 0. */
    MSF_KEY_INTEGER = 0x20,
    MSF_KEY_LONG = 0x40,
    MSF_KEY_KIND_SHIFT = 56
};

/* Each string has one form: an integer if it is the plain decimal spelling of one, else short,
 * else long. A long key points at bytes that it does not own, and has their length in `high`. */
typedef struct msf_key {
    union {
        uint64_t low;
        const char *text;
    };
    uint64_t high;
} msf_key;

typedef struct msf_slice {
    const char *text;
    size_t length;
} msf_slice;

#define MSF_EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

/* Swaps between the processor's order of bytes and that of text, in which the first is lowest. */
static inline uint64_t msf_little_endian(uint64_t word)
{
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? word : __builtin_bswap64(word);
}

static inline uint64_t msf_load_word(const char *text)
{
    uint64_t word;
    memcpy(&word, text, sizeof word);
    return msf_little_endian(word);
}

/* Sets the top bit of the first byte that is over 9, and perhaps of later ones. */
static inline uint64_t msf_non_digits(uint64_t digits)
{
    return (digits | (digits + MSF_EACH_BYTE(0x80 - 10))) & MSF_EACH_BYTE(0x80);
}

/* The number with these 8 digits, found by adding up neighbouring digits, then pairs, then fours.
 */
static inline uint64_t msf_add_up_digits(uint64_t digits)
{
    const uint64_t pairs = (digits * (10 << 8 | 1) >> 8) & UINT64_C(0x00ff00ff00ff00ff);
    const uint64_t fours = (pairs * (100 << 16 | 1) >> 16) & UINT64_C(0x0000ffff0000ffff);
    return fours * (UINT64_C(10000) << 32 | 1) >> 32;
}

/* Reads 1 to 8 digits at once, from the low bytes of a word. */
static inline bool msf_read_digits(uint64_t word, size_t length, uint64_t *value)
{
    const uint64_t digits = (word ^ MSF_EACH_BYTE('0')) << (64 - 8 * length);
    if (msf_non_digits(digits))
        return false;
    *value = msf_add_up_digits(digits);
    return true;
}

static inline bool msf_parse_eight(const char *text, size_t length, uint64_t *value)
{
    return msf_read_digits(msf_load_word(text), length, value);
}

/* Whether padded `text` is an integer that fits in 64 bits, with no sign or leading zero. */
static inline bool msf_parse_integer(const char *text, size_t length, uint64_t *value)
{
    if (length - 1 >= MSF_KEY_DIGITS || ((text[0] == '0') & (length > 1)))
        return false;
    size_t head = (length - 1) % 8 + 1;
    if (!msf_parse_eight(text, head, value))
        return false;
    for (uint64_t next; head < length; head += 8)
        if (!msf_parse_eight(text + head, 8, &next) || ckd_mul(value, *value, 100000000) ||
            ckd_add(value, *value, next))
            return false;
    return true;
}

static inline unsigned msf_key_kind(msf_key key)
{
    return (unsigned)(key.high >> MSF_KEY_KIND_SHIFT);
}

/* What `high` holds below the kind. */
static inline uint64_t msf_key_detail(msf_key key)
{
    return key.high & ((UINT64_C(1) << MSF_KEY_KIND_SHIFT) - 1);
}

static inline msf_key msf_integer_key(uint64_t integer)
{
    return (msf_key){.low = integer, .high = (uint64_t)MSF_KEY_INTEGER << MSF_KEY_KIND_SHIFT};
}

/* Numbers, and keys that are all integers, come as `integers`; other keys as `keys`. */
typedef struct msf_column {
    const uint64_t *integers;
    const msf_key *keys;
} msf_column;

static inline msf_key msf_column_key(msf_column column, size_t row)
{
    return column.keys ? column.keys[row] : msf_integer_key(column.integers[row]);
}

static inline msf_key msf_long_key(const char *text, size_t length)
{
    return (msf_key){.text = text, .high = (uint64_t)MSF_KEY_LONG << MSF_KEY_KIND_SHIFT | length};
}

/* Looks for a bit that every letter has and no digit does. A branch on the first byte alone would
 * be a coin toss for hexadecimal ids. */
static inline bool msf_has_letter(uint64_t word)
{
    return word & MSF_EACH_BYTE(0x40);
}

/* MSF_KEY_PADDING bytes must be readable from `text` on. */
static inline msf_key msf_string_key(const char *text, size_t length)
{
    /* A window that slides over these bytes masks off whatever follows the key. */
    static const char keep[2 * MSF_KEY_SHORT + 2] =
        "\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";
    uint64_t integer;
    if (__builtin_expect(length > MSF_KEY_SHORT, 0))
        return !msf_has_letter(msf_load_word(text)) && msf_parse_integer(text, length, &integer)
                   ? msf_integer_key(integer)
                   : msf_long_key(text, length);
    const char *mask = keep + MSF_KEY_SHORT - length;
    const uint64_t low = msf_load_word(text) & msf_load_word(mask);
    if (__builtin_expect(!msf_has_letter(low), 0) && msf_parse_integer(text, length, &integer))
        return msf_integer_key(integer);
    return (msf_key){.low = low,
                     .high = (msf_load_word(text + 8) & msf_load_word(mask + 8)) |
                             (uint64_t)(length + 1) << MSF_KEY_KIND_SHIFT};
}

/* The same for text that has no padding. */
static inline msf_key msf_unpadded_key(const char *text, size_t length)
{
    char copy[MSF_KEY_PADDING] = {};
    if (length)
        memcpy(copy, text, length < sizeof copy ? length : sizeof copy);
    const msf_key key = msf_string_key(copy, length);
    // NOLINTNEXTLINE(clang-analyzer-core.StackAddressEscape): only a long key points at the copy
    return msf_key_kind(key) == MSF_KEY_LONG ? msf_long_key(text, length) : key;
}

static inline bool msf_same_key(msf_key first, msf_key second)
{
    if (first.high != second.high)
        return false;
    if (msf_key_kind(first) == MSF_KEY_LONG)
        return memcmp(first.text, second.text, msf_key_detail(first)) == 0;
    return first.low == second.low;
}

/* The bytes of `key`, which are written to `room` unless it is long. */
static inline msf_slice msf_key_text(msf_key key, char room[static MSF_KEY_DIGITS])
{
    if (msf_key_kind(key) == MSF_KEY_LONG)
        return (msf_slice){key.text, msf_key_detail(key)};
    if (msf_key_kind(key) != MSF_KEY_INTEGER) {
        const uint64_t words[2] = {msf_little_endian(key.low), msf_little_endian(key.high)};
        memcpy(room, words, sizeof words);
        return (msf_slice){room, msf_key_kind(key) - 1};
    }
    size_t first = MSF_KEY_DIGITS;
    do
        room[--first] = (char)('0' + key.low % 10);
    while (key.low /= 10);
    return (msf_slice){room + first, MSF_KEY_DIGITS - first};
}

/* Orders strings by their bytes. */
static inline int msf_compare_slices(msf_slice first, msf_slice second)
{
    size_t shared = first.length < second.length ? first.length : second.length;
    int order = memcmp(first.text, second.text, shared);
    return order ? order : (first.length > second.length) - (first.length < second.length);
}

#endif
