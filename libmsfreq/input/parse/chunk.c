#include "input/parse/chunk.h"

#include "input/parse/times.h"

/* As msf_split_row would give it. The SIMD outline has checked that any quotes are at its two ends.
 */
static inline bool clean_field(msf_slice *field, bool quotes, bool has_escapes)
{
    if (field->length == 0)
        return false;
    if ((unsigned char)field->text[0] > '"' && (unsigned char)field->text[field->length - 1] > ' ')
        return true;
    *field = msf_trim(*field);
    if (quotes && field->length && *field->text == '"') {
        *field = (msf_slice){field->text + 1, field->length - 2};
        if (has_escapes && memchr(field->text, '"', field->length))
            return false;
    }
    return field->length > 0;
}

static bool read_keys(msf_strided column, bool quotes, bool has_escapes, msf_key header,
                      msf_key *keys)
{
    for (size_t row = 0; row < column.rows; row++) {
        msf_slice field = msf_strided_field(&column, row);
        if (!clean_field(&field, quotes, has_escapes))
            return false;
        msf_key key = msf_string_key(field.text, field.length);
        if (header.high && msf_same_key(key, header))
            return false;
        keys[row] = key;
    }
    return true;
}

static bool read_numbers(msf_strided column, size_t row, bool quotes, const msf_number_style *style,
                         uint64_t *numbers)
{
    for (; row < column.rows; row++) {
        msf_slice field = msf_strided_field(&column, row);
        if (!clean_field(&field, quotes, false) ||
            msf_read_number(field, style, &numbers[row]) != MSF_NUMBER_WHOLE)
            return false;
    }
    return true;
}

/* The first `row` times have been read as integers. */
static bool read_times(msf_strided column, const msf_strided *clocks, size_t row, bool quotes,
                       const msf_wanted *wanted, uint64_t *ranks)
{
    if (row && !msf_rank_integers(wanted, ranks, row))
        return false;
    for (; row < column.rows; row++) {
        msf_slice field = msf_strided_field(&column, row);
        msf_slice clock = wanted->has_clock ? msf_strided_field(clocks, row) : (msf_slice){0};
        if (!clean_field(&field, quotes, false) ||
            (wanted->has_clock && !clean_field(&clock, quotes, false)) ||
            !msf_read_time(field, clock, wanted, &ranks[row]))
            return false;
    }
    return true;
}

/* The number of fields in each row, or 0 if they differ or the layout does not allow it. */
static size_t common_width(const msf_layout *layout, const char *text, const uint32_t *ends,
                           const msf_outline *outline)
{
    size_t width = outline->fields / outline->rows;
    if (width == 0 || width * outline->rows != outline->fields ||
        (width < layout->width && !layout->allows_fewer) ||
        (width > layout->width && !layout->allows_more))
        return 0;
    if (width == 1 && layout->dialect.delimiter != MSF_DELIMITER_BLANKS)
        return width;
    /* There are just enough line ends, so if each is in its place there is none elsewhere. */
    const char line_end = text[ends[width - 1]];
    unsigned misplaced = !msf_is_line_end(line_end);
    for (size_t i = width - 1; i < outline->fields; i += width)
        misplaced |= (unsigned char)(text[ends[i]] ^ line_end);
    return misplaced ? 0 : width;
}

bool msf_parse_chunk(const msf_simd *simd, const msf_layout *layout, msf_slice chunk,
                     msf_row_buffer *buffer, uint32_t *lines)
{
    const msf_dialect *dialect = &layout->dialect;
    uint32_t *ends = buffer->ends + 1;
    msf_outline outline;
    if (dialect->delimiter == MSF_DELIMITER_COUNTED ||
        !simd->outline(dialect, chunk.text, chunk.length, ends, &outline) ||
        outline.rows > MSF_BATCH_ROWS || (outline.crlf_rows && outline.crlf_rows != outline.rows))
        return false;
    const size_t width = common_width(layout, chunk.text, ends, &outline);
    if (width == 0)
        return false;
    const uint32_t row_gap = outline.crlf_rows ? 2 : 1;
    const uint32_t field_gap = dialect->delimiter == MSF_DELIMITER_COLONS ? 2 : 1;
    ends[-1] = 0 - row_gap;

    for (size_t role = 0; role < MSF_ROLES; role++) {
        const msf_wanted *wanted = &layout->wanted[role];
        msf_column *parsed = &buffer->batch.columns[role];
        *parsed = (msf_column){0};
        if (wanted->column == 0 || (wanted->column > width && wanted->is_optional))
            continue;
        if (wanted->column + wanted->has_clock > width)
            return false;
        const msf_strided column = {chunk.text, ends + wanted->column - 1, width, outline.rows,
                                    wanted->column == 1 ? row_gap : field_gap};
        uint64_t *integers = buffer->integers[role];
        size_t done = wanted->style.unit == 0 ? simd->integers(&column, integers) : 0;
        const msf_strided next = {chunk.text, column.ends + 1, width, outline.rows, field_gap};
        if (role == MSF_TIME && !read_times(column, &next, done, dialect->quotes, wanted, integers))
            return false;
        if (role == MSF_TIME || done == column.rows ||
            (wanted->is_number &&
             read_numbers(column, done, dialect->quotes, &wanted->style, integers)))
            parsed->integers = integers;
        else if (!wanted->is_number && read_keys(column, dialect->quotes, outline.has_escapes,
                                                 layout->header_keys[role], buffer->keys[role]))
            parsed->keys = buffer->keys[role];
        else
            return false;
    }
    buffer->batch.rows = outline.rows;
    *lines = outline.lines;
    return true;
}
