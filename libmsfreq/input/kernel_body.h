/* What all kernels share. The file that includes this defines first: `vector`, of signed bytes;
 * top_bits(), which gathers the top bit of each byte; lowest_bit(), which may return anything for
 * 0; and KERNEL, the attributes of a function. */
#ifndef MSF_KERNEL_BODY_H
#define MSF_KERNEL_BODY_H

enum {
    STEP = 64,
    LISTED_AT_ONCE = 12,
    ORDER_MARK = 0xef - 0x100 /* the first byte of one, signed */
};

/* One bit for each of STEP bytes. */
typedef struct classes {
    uint64_t delimiters, feeds, returns, quotes, oddities;
} classes;

KERNEL static inline vector load(const char *text)
{
    vector bytes;
    memcpy(&bytes, text, sizeof bytes);
    return bytes;
}

KERNEL static inline classes classify(const char *text, signed char delimiter, signed char other)
{
    classes found = {0};
#pragma GCC unroll 4
    for (unsigned i = 0; i < STEP; i += sizeof(vector)) {
        vector bytes = load(text + i);
        found.delimiters |= top_bits((bytes == delimiter) | (bytes == other)) << i;
        found.feeds |= top_bits(bytes == '\n') << i;
        found.returns |= top_bits(bytes == '\r') << i;
        found.quotes |= top_bits(bytes == '"') << i;
        found.oddities |=
            top_bits((bytes == '#') | (bytes == '%') | (bytes == 0) | (bytes == ORDER_MARK)) << i;
    }
    return found;
}

KERNEL static inline uint64_t find_byte(const char *text, signed char byte)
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

/* Writing more positions than there are bits costs less than a branch on their number. */
KERNEL static inline void list_positions(uint64_t bits, size_t offset, uint32_t *positions)
{
    do {
#pragma GCC unroll 12
        for (unsigned i = 0; i < LISTED_AT_ONCE; i++) {
            positions[i] = (uint32_t)offset + lowest_bit(bits);
            bits &= bits - 1;
        }
        positions += LISTED_AT_ONCE;
    } while (bits);
}

/* Whether one of the oddities is a NUL, or the first thing on its line. */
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
KERNEL static inline uint64_t quoted_bytes(quoting *state, const char *text, size_t offset,
                                           uint64_t quotes, uint64_t separators,
                                           uint64_t after_separator)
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

KERNEL static bool outline_rows(const msf_dialect *dialect, const char *text, size_t length,
                                uint32_t *ends, msf_outline *outline)
{
    const bool blanks = dialect->delimiter == MSF_DELIMITER_BLANKS;
    const bool colons = dialect->delimiter == MSF_DELIMITER_COLONS;
    const signed char delimiter = (signed char)(colons ? ':' : dialect->delimiter);
    const signed char other = (signed char)(blanks ? '\t' : delimiter);
    const uint64_t quotes_count = dialect->quotes ? UINT64_MAX : 0;
    uint64_t return_carry = 0, separator_carry = 1;
    size_t fields = 0, rows = 0, crlf_rows = 0, quoted_lines = 0;
    quoting quotes = {0};
    for (size_t offset = 0; offset < length; offset += STEP) {
        const uint64_t valid = first_bits(length - offset);
        classes found = classify(text + offset, delimiter, other);
        if ((found.oddities & valid) && matters(text, offset, found.oddities & valid))
            return false;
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
        found.quotes &= quotes_count & valid;
        if (found.quotes | quotes.inside | quotes.closed) {
            uint64_t inside =
                quoted_bytes(&quotes, text, offset, found.quotes, separators, after_separator);
            quoted_lines += (size_t)__builtin_popcountll(row_ends & inside);
            crlf &= ~inside;
            row_ends &= ~inside;
            field_ends &= ~inside;
        }
        if (ends)
            list_positions(field_ends, offset, ends + fields);
        fields += (size_t)__builtin_popcountll(field_ends);
        rows += (size_t)__builtin_popcountll(row_ends);
        crlf_rows += (size_t)__builtin_popcountll(crlf);
    }
    *outline =
        (msf_outline){fields, rows, crlf_rows, (uint32_t)(rows + quoted_lines), quotes.has_escapes};
    return !quotes.unusual && !quotes.inside && (dialect->multiline || quoted_lines == 0);
}

KERNEL static inline size_t integers_from(size_t row, const msf_strided *column, uint64_t *integers)
{
    const msf_strided fixed = *column; /* a copy that stores to `integers` cannot change */
    for (; row < fixed.rows; row++) {
        msf_span field = msf_strided_field(&fixed, row);
        uint64_t integer;
        if (!msf_parse_integer(field.text, field.length, &integer))
            break;
        integers[row] = integer;
    }
    return row;
}

KERNEL static size_t find_word_runs(char *text, size_t length, uint32_t *bounds)
{
    uint64_t carry = 0;
    size_t count = 0;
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
        uint64_t changes = (in_word ^ following(in_word, &carry)) & first_bits(length - offset);
        if (changes)
            list_positions(changes, offset, bounds + count);
        count += (size_t)__builtin_popcountll(changes);
    }
    return count / 2;
}

#endif
