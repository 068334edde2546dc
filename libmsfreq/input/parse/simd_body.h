/* The SIMD code that is the same for every processor. The file that includes this defines first:
 * `vector`, of signed bytes, and `words`, of as many 64-bit integers as fill one; top_bits(), which
 * gathers the top bit of each byte; multiply_halves(), which gives the whole product of the low
 * halves of words; lowest_bit(), which may return anything for 0; and SIMD, the attributes of a
 * function. */
#ifndef MSF_SIMD_BODY_H
#define MSF_SIMD_BODY_H

#define SIMD_STEP SIMD __attribute__((always_inline)) static inline

static constexpr int STEP = 64;
static constexpr int GROUP = 6;
static constexpr int LANES = sizeof(words) / sizeof(uint64_t);
/* The first byte of a UTF-8 byte-order mark, as a signed byte. */
static constexpr int ORDER_MARK = 0xef - 0x100;

/* One bit for each of STEP bytes. */
typedef struct classes {
    uint64_t delimiters, feeds, returns;
    uint64_t oddities; /* quotes, and what may start a comment or show that this is not text */
} classes;

SIMD static inline vector load(const char *text)
{
    vector bytes;
    memcpy(&bytes, text, sizeof bytes);
    return bytes;
}

SIMD_STEP classes classify(const char *text, signed char delimiter, signed char other)
{
    classes found = {};
#pragma GCC unroll 4
    for (unsigned i = 0; i < STEP; i += sizeof(vector)) {
        vector bytes = load(text + i);
        found.delimiters |= top_bits((bytes == delimiter) | (bytes == other)) << i;
        found.feeds |= top_bits(bytes == '\n') << i;
        found.returns |= top_bits(bytes == '\r') << i;

        found.oddities |= top_bits(((bytes | 1) == ('"' | '#')) | (bytes == '%') | (bytes == 0) |
                                   (bytes == ORDER_MARK))
                          << i;
    }
    return found;
}

SIMD_STEP uint64_t find_byte(const char *text, signed char byte)
{
    uint64_t found = 0;
#pragma GCC unroll 4
    for (unsigned i = 0; i < STEP; i += sizeof(vector))
        found |= top_bits(load(text + i) == byte) << i;
    return found;
}

static inline uint64_t first_bits(size_t count)
{
    return count < STEP ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

/* The bytes that follow those in `bits`. `carry` joins one step to the next. */
static inline uint64_t following(uint64_t bits, uint64_t *carry)
{
    uint64_t shifted = bits << 1 | *carry;
    *carry = bits >> (STEP - 1);
    return shifted;
}

/* Volatile, or the compiler gathers the positions into vectors, which is slower. */
SIMD_STEP uint64_t list_group(uint64_t bits, size_t offset, volatile uint32_t *positions)
{
#pragma GCC unroll 6
    for (unsigned i = 0; i < GROUP; i++) {
        positions[i] = (uint32_t)offset + lowest_bit(bits);
        bits &= bits - 1;
    }
    return bits;
}

/* Lists more than GROUP positions. It may write up to 2 * GROUP more than there are. */
SIMD_STEP void list_many(uint64_t bits, size_t offset, uint32_t *positions);

/* Lists the marks of `length` bytes that start at `offset`, and returns how many there are. */
SIMD static size_t list_marks(const uint64_t *marks, size_t length, size_t offset,
                              uint32_t *positions)
{
    size_t count = 0;
    for (size_t step = 0; step * STEP < length; step++) {
        const uint64_t bits = marks[step];
        /* Writing more positions than there are costs less than a branch on their number. */
        if (__builtin_popcountll(bits) <= GROUP)
            list_group(bits, offset + step * STEP, positions + count);
        else
            list_many(bits, offset + step * STEP, positions + count);
        count += (size_t)__builtin_popcountll(bits);
    }
    return count;
}

/* Whether one of the oddities needs the careful parser: it is a NUL, or starts its line. */
static bool matters(const char *text, size_t offset, uint64_t oddities)
{
    for (; oddities; oddities &= oddities - 1) {
        const char *byte = text + offset + __builtin_ctzll(oddities), *before = byte;
        while (before > text && msf_is_blank(before[-1]))
            before--;
        if (*byte == '\0' || before == text || msf_is_line_end(before[-1]))
            return true;
    }
    return false;
}

typedef struct quoting {
    uint64_t inside; /* all bits set while a quote is open */
    uint64_t closed; /* a carry: the last byte closed a quote */
    bool has_escapes, unusual;
} quoting;

/* The bytes within quotes, found by parity. That is sound only while each quote opens just after
 * a field's end, closes just before one, or is doubled. */
SIMD_STEP uint64_t quoted_bytes(quoting *state, const char *text, size_t offset, uint64_t quotes,
                                uint64_t separators, uint64_t after_separator)
{
    uint64_t inside = quotes;
    for (unsigned shift = 1; shift < STEP; shift *= 2)
        inside ^= inside << shift;
    inside ^= state->inside;
    state->inside = 0 - (inside >> (STEP - 1));
    uint64_t after_closing = following(quotes & ~inside, &state->closed);
    uint64_t after_backslash =
        find_byte(text + offset, '\\') << 1 | (offset && text[offset - 1] == '\\');
    state->has_escapes |= (after_closing & quotes) != 0;
    state->unusual |= ((quotes & inside & ~(after_separator | after_closing)) |
                       (after_closing & ~(separators | quotes)) | (quotes & after_backslash)) != 0;
    return inside;
}

SIMD_STEP bool outline_by(bool blanks, bool colons, const msf_dialect *dialect, const char *text,
                          size_t length, uint32_t *ends, msf_outline *outline)
{

    const signed char delimiter = (signed char)(colons ? ':' : dialect->delimiter);
    const signed char other = (signed char)(blanks ? '\t' : delimiter);

    uint64_t return_carry = 0, separator_carry = 1;
    uint64_t marks[MSF_CHUNK_BYTES / STEP];
    size_t rows = 0, crlf_rows = 0, quoted_lines = 0;
    quoting quotes = {};
    for (size_t offset = 0; offset < length; offset += STEP) {
        const uint64_t valid = first_bits(length - offset);
        classes found = classify(text + offset, delimiter, other);
        uint64_t quote_bytes = 0;
        if (found.oddities & valid) {
            quote_bytes = find_byte(text + offset, '"') & valid;
            if (matters(text, offset, found.oddities & valid & ~quote_bytes))
                return false;
        }
        if (colons) {
            found.delimiters &= find_byte(text + offset + 1, ':');
            if (found.delimiters & find_byte(text + offset + 2, ':') & valid)
                return false;
        }
        uint64_t separators = found.delimiters | found.feeds | found.returns;
        uint64_t after_separator = following(separators, &separator_carry);
        uint64_t crlf = found.feeds & following(found.returns, &return_carry) & valid;
        uint64_t row_ends = (found.feeds | found.returns) & ~crlf & valid;
        uint64_t field_ends = separators & ~(blanks ? after_separator : crlf) & valid;
        if ((quote_bytes | quotes.inside | quotes.closed) && dialect->quotes) {
            uint64_t inside =
                quoted_bytes(&quotes, text, offset, quote_bytes, separators, after_separator);
            quoted_lines += (size_t)__builtin_popcountll(row_ends & inside);
            crlf &= ~inside;
            row_ends &= ~inside;
            field_ends &= ~inside;
        }
        if (ends)
            marks[offset / STEP] = field_ends;
        rows += (size_t)__builtin_popcountll(row_ends);
        crlf_rows += (size_t)__builtin_popcountll(crlf);
    }
    size_t fields = ends ? list_marks(marks, length, 0, ends) : 0;
    *outline =
        (msf_outline){fields, rows, crlf_rows, (uint32_t)(rows + quoted_lines), quotes.has_escapes};
    return !quotes.unusual && !quotes.inside && (dialect->multiline || quoted_lines == 0);
}

/* Each kind of delimiter gets a copy of the loop, without the steps of the others. */
SIMD static bool outline_rows(const msf_dialect *dialect, const char *text, size_t length,
                              uint32_t *ends, msf_outline *outline)
{
    if (dialect->delimiter == MSF_DELIMITER_BLANKS)
        return outline_by(true, false, dialect, text, length, ends, outline);
    if (dialect->delimiter == MSF_DELIMITER_COLONS)
        return outline_by(false, true, dialect, text, length, ends, outline);
    return outline_by(false, false, dialect, text, length, ends, outline);
}

SIMD static inline size_t integers_between(size_t row, size_t end, const msf_strided *column,
                                           uint64_t *integers)
{
    const msf_strided fixed = *column; /* a copy that stores to `integers` cannot change */
    for (; row < end; row++) {
        msf_slice field = msf_strided_field(&fixed, row);
        uint64_t integer;
        if (!msf_parse_integer(field.text, field.length, &integer))
            break;
        integers[row] = integer;
    }
    return row;
}

SIMD static size_t find_word_runs(char *text, size_t length, uint32_t *bounds)
{
    uint64_t carry = 0, marks[MSF_CHUNK_BYTES / STEP];
    size_t count = 0, listed = 0;
    for (size_t offset = 0; offset < length; offset += STEP) {
        uint64_t in_word = 0;
#pragma GCC unroll 4
        for (unsigned i = 0; i < STEP; i += sizeof(vector)) {
            vector bytes = load(text + offset + i);
            bytes |= (bytes >= 'A') & (bytes <= 'Z') & ('a' - 'A');
            memcpy(text + offset + i, &bytes, sizeof bytes);
            vector letters = (bytes >= 'a') & (bytes <= 'z');
            in_word |= top_bits(letters | ((bytes >= '0') & (bytes <= '9')) | bytes) << i;
        }
        marks[(offset - listed) / STEP] =
            (in_word ^ following(in_word, &carry)) & first_bits(length - offset);
        if (offset + STEP >= length || offset + STEP == listed + MSF_CHUNK_BYTES) {
            count += list_marks(marks, offset + STEP - listed, listed, bounds + count);
            listed = offset + STEP;
        }
    }
    return count / 2;
}

SIMD static bool mentions_total(const char *text, size_t length)
{
    for (size_t offset = 0; offset < length; offset += STEP) {
        uint64_t starts = 0;
#pragma GCC unroll 4
        for (unsigned i = 0; i < STEP; i += sizeof(vector)) {
            const char *next = text + offset + i;
            const vector a = load(next) | ('a' - 'A'), b = load(next + 1) | ('a' - 'A'),
                         c = load(next + 2) | ('a' - 'A');
            starts |= top_bits(((a == 't') & (b == 'o') & (c == 't')) |
                               ((a == 's') & (b == 'u') & (c == 'm')))
                      << i;
        }
        for (; starts; starts &= starts - 1) {
            const char *word = text + offset + __builtin_ctzll(starts);
            if (msf_spells((msf_slice){word, 5}, "total") ||
                (msf_lower(*word) == 's' && !msf_is_letter(word[3]) &&
                 (word == text || !msf_is_letter(word[-1]))))
                return true;
        }
    }
    return false;
}

/* Up to LANES integers, with 0 in the lanes that are left. */
SIMD_STEP words load_words(const uint64_t *integers, size_t count)
{
    words loaded = {};
    if (count >= LANES)
        return (words)load((const char *)integers);
    for (size_t i = 0; i < count; i++)
        loaded[i] = integers[i];
    return loaded;
}

SIMD static uint64_t add_up(const uint64_t *integers, size_t length)
{
    words sums = load_words(integers, length % LANES);
#pragma GCC unroll 8
    for (size_t i = length % LANES; i < length; i += LANES)
        sums += load_words(integers + i, LANES);
    uint64_t sum = 0;
    for (size_t i = 0; i < LANES; i++)
        sum += sums[i];
    return sum;
}

typedef struct lane_balances {
    words imbalance, rises, falls;
} lane_balances;

/* The hash of a link is the difference of its ends, times a number that is the same both ways. */
SIMD_STEP void weigh_lanes(words sources, words targets, lane_balances *lanes)
{
    const words odd = (words){} + 0x9e3779b9;
    lanes->rises |= sources - targets;
    lanes->falls |= targets - sources;
    sources += multiply_halves(sources >> 32, odd);
    targets += multiply_halves(targets >> 32, odd);
    words pair = multiply_halves(sources ^ odd, targets ^ odd);
    pair ^= pair >> 32;
    lanes->imbalance += multiply_halves(sources, pair) - multiply_halves(targets, pair);
}

SIMD static void weigh_links(const uint64_t *sources, const uint64_t *targets, size_t length,
                             msf_balance *balance)
{
    lane_balances lanes = {};
    weigh_lanes(load_words(sources, length % LANES), load_words(targets, length % LANES), &lanes);
#pragma GCC unroll 2
    for (size_t i = length % LANES; i < length; i += LANES)
        weigh_lanes(load_words(sources + i, LANES), load_words(targets + i, LANES), &lanes);
    for (size_t i = 0; i < LANES; i++) {
        balance->imbalance += lanes.imbalance[i];
        balance->rises |= lanes.rises[i] >> 63;
        balance->falls |= lanes.falls[i] >> 63;
    }
}

/* The file that includes this goes on to define list_many(), read_integers() and read_reals(). */
#define SIMD_ROUTINES                                                                              \
    {outline_rows, read_integers, read_reals, find_word_runs, mentions_total, add_up, weigh_links}

#endif
