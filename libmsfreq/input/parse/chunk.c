#include "input/parse/chunk.h"

#include "base/memory.h"
#include "input/parse/ids.h"
#include "input/parse/names.h"
#include "input/parse/row_shape.h"
#include "input/parse/times.h"

#include <math.h>

/* Whether a field has something in it, and surely nothing to trim. */
static inline bool is_bare(msf_slice field)
{
    return field.length && (signed char)field.text[0] > '(' &&
           (signed char)field.text[field.length - 1] > ' ';
}

/* Trims a field as msf_split_row would. Returns false if nothing is left, if it may have odd spaces
 * to lose, or if it may be a footer. The SIMD outline has checked that any quotes are at its two
 * ends, or doubled. */
static inline bool clean_field(msf_slice *field, const msf_dialect *dialect)
{
    if (is_bare(*field))
        return true;
    *field = msf_trim(*field);
    if (field->length && *field->text == '(' && msf_is_footer(dialect, *field))
        return false;
    if (dialect->quotes && field->length && *field->text == '"')
        *field = (msf_slice){field->text + 1, field->length - 2};
    return field->length > 0 && !msf_odd_space(field->text, field->length) &&
           !msf_last_odd_space(*field);
}

/* A row is not the header if one cell is none of its names. */
static inline bool may_be_header(const msf_layout *layout, msf_slice cell)
{
    return layout->header.filter[msf_name_place(cell)] && layout->header_may_recur &&
           msf_column_named(&layout->header, cell);
}

/* Copies a quoted field to `room` with each pair of quotes as one, and moves `room` on. */
static inline msf_slice undouble_quotes(msf_slice field, char **room)
{
    char *start = *room, *next = start;
    for (size_t i = 0; i < field.length;) { /* a word at a time, up to its first quote */
        const uint64_t differences = msf_load_word(field.text + i) ^ MSF_EACH_BYTE('"');
        const uint64_t quotes =
            (differences - MSF_EACH_BYTE(1)) & ~differences & MSF_EACH_BYTE(0x80);
        const size_t length = quotes ? (size_t)__builtin_ctzll(quotes) / 8 + 1 : 8;
        memcpy(next, field.text + i, 8);
        next += MSF_MIN(length, field.length - i);
        i += length + (quotes != 0);
    }
    *room = next;
    return (msf_slice){start, (size_t)(next - start)};
}

/* The commonest case, in a function of its own so that it has all the registers. Returns the row of
 * the first field that is not bare. */
[[gnu::noinline]] static size_t read_bare_keys(const msf_strided *column, msf_key *restrict keys)
{
    size_t row = 0;
    for (; row < column->rows; row++) {
        const msf_slice field = msf_strided_field(column, row);
        if (!is_bare(field))
            break;
        keys[row] = msf_string_key(field.text, field.length);
    }
    return row;
}

/* `room` is NULL if no field of the chunk has a doubled quote. */
static bool read_keys(const msf_layout *layout, msf_role role, msf_strided column, char **room,
                      msf_row_buffer *buffer)
{
    const msf_wanted *wanted = &layout->wanted[role];
    const msf_dialect *dialect = &layout->dialect;
    const bool has_numeric_ids = wanted->has_numeric_ids;
    const bool watches_header = layout->header_may_recur && role != MSF_FROM;
    msf_key *keys = buffer->keys[role];
    const bool is_simple = !watches_header && !room && !has_numeric_ids;
    for (size_t row = is_simple ? read_bare_keys(&column, keys) : 0; row < column.rows; row++) {
        msf_slice field = msf_strided_field(&column, row);
        if (!clean_field(&field, dialect) || (watches_header && may_be_header(layout, field)))
            return false;
        if (room && field.text > column.text && field.text[-1] == '"')
            field = undouble_quotes(field, room);
        keys[row] = msf_string_key(field.text, field.length);
        if (has_numeric_ids && msf_key_kind(keys[row]) != MSF_KEY_INTEGER &&
            (msf_read_id(field, layout, role, &keys[row], &buffer->batch.evidence) != MSF_ID ||
             (msf_is_letter(*field.text) && layout->width > 1 && msf_name_meaning(field))))
            return false;
    }
    return !wanted->is_bounded;
}

static bool are_within_bounds(const msf_wanted *wanted, const uint64_t *ids, size_t length)
{
    const uint64_t bound = wanted->declared_ids;
    if (!wanted->is_bounded)
        return true;
#pragma GCC unroll 8
    for (size_t i = 0; i < length; i++)
        if (ids[i] - 1 >= bound)
            return false;
    return true;
}

/* The first `row` numbers have been read. */
static bool read_wholes(msf_strided column, size_t row, const msf_dialect *dialect,
                        const msf_number_style *style, uint64_t *numbers)
{
    for (; row < column.rows; row++) {
        msf_slice field = msf_strided_field(&column, row);
        if (!clean_field(&field, dialect) ||
            msf_read_number(field, style, &numbers[row]) != MSF_NUMBER_WHOLE)
            return false;
    }
    return true;
}

static bool read_signs(msf_strided column, uint64_t *weights)
{
    for (size_t row = 0; row < column.rows; row++) {
        const msf_slice field = msf_strided_field(&column, row);
        if (!msf_spells(field, "+1") && !msf_spells(field, "-1") && !msf_spells(field, "1"))
            return false;
        weights[row] = *field.text == '-' ? MSF_REMOVAL : 1;
    }
    return true;
}

/* Unless the column is known to be real, this chunk must show that it is. */
static bool read_reals(const msf_simd *simd, const msf_layout *layout, msf_role role,
                       msf_strided column, msf_row_buffer *buffer)
{
    const msf_wanted *wanted = &layout->wanted[role];
    const char mark = (char)(wanted->is_known_real ? wanted->style.decimal : 0);
    double *reals = buffer->reals[role];
    bool is_real = wanted->is_known_real;
    for (size_t row = 0; row < column.rows; row++) {
        row = mark ? simd->reals(&column, row, mark, reals) : row;
        if (row == column.rows)
            break;
        msf_slice field = msf_strided_field(&column, row);
        uint64_t integer;
        if (msf_parse_integer(field.text, field.length, &integer)) {
            reals[row] = (double)integer;
            continue;
        }
        const msf_number_kind kind = clean_field(&field, &layout->dialect)
                                         ? msf_parse_real(field, &wanted->style, &reals[row])
                                         : MSF_NUMBER_MISSING;
        if (kind > MSF_NUMBER_FRACTION || !isfinite(reals[row]))
            return false;
        is_real |= kind == MSF_NUMBER_FRACTION;
    }
    for (size_t row = 0; role == MSF_WEIGHT && row < column.rows; row++)
        is_real &= reals[row] >= 0 && reals[row] < 0x1p63;
    buffer->batch.evidence.fractions += role == MSF_COLUMN;
    buffer->batch.reals[role] = reals;
    return is_real;
}

/* The first `row` times have been read as integers. */
static bool read_times(msf_strided column, const msf_strided *clocks, size_t row,
                       const msf_dialect *dialect, const msf_wanted *wanted, uint64_t *ranks)
{
    if (row && !msf_rank_integers(wanted, ranks, row))
        return false;
    for (; row < column.rows; row++) {
        msf_slice field = msf_strided_field(&column, row);
        msf_slice clock = wanted->has_clock ? msf_strided_field(clocks, row) : (msf_slice){};
        if (!clean_field(&field, dialect) || (wanted->has_clock && !clean_field(&clock, dialect)) ||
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
    unsigned char misplaced = !msf_is_line_end(line_end);
    const uint32_t *end = ends + width - 1;
#pragma GCC unroll 8
    for (size_t row = 0; row < outline->rows; row++)
        misplaced |= (unsigned char)(text[end[row * width]] ^ line_end);
    return misplaced ? 0 : width;
}

/* A chunk whose fields have been found. */
typedef struct outlined_chunk {
    msf_slice text;
    msf_outline outline;
    const uint32_t *ends;
    size_t width;
    uint32_t row_gap, field_gap; /* the bytes of a line end, and of a delimiter */
} outlined_chunk;

static msf_strided column_of(const outlined_chunk *chunk, size_t column)
{
    return (msf_strided){chunk->text.text, chunk->ends + column - 1, chunk->width,
                         chunk->outline.rows, column == 1 ? chunk->row_gap : chunk->field_gap};
}

/* Whether no row is labelled as a total, or is a header whose name for the values is a number. */
static bool has_plain_labels(const msf_simd *simd, const msf_layout *layout,
                             const outlined_chunk *chunk)
{
    const size_t *columns = layout->label_columns;
    const bool watches_header = layout->header.has_numbers;
    /* In a histogram a label is no number, and fails as such. */
    if (!columns[0] ||
        (!watches_header && (layout->format == MSFREQ_FORMAT_HISTOGRAM ||
                             !simd->mentions_total(chunk->text.text, chunk->text.length))))
        return true;
    for (size_t i = 0; i < 2 && columns[i]; i++) {
        if (columns[i] > chunk->width)
            return false;
        const msf_strided labels = column_of(chunk, columns[i]);
        for (size_t row = 0; row < labels.rows; row++) {
            msf_slice label = msf_strided_field(&labels, row);
            const bool is_clean = clean_field(&label, &layout->dialect);
            if (!is_clean ? label.length > 0
                          : ((msf_may_name_a_total(label) && msf_names_a_total(label)) ||
                             (watches_header && may_be_header(layout, label))))
                return false;
        }
    }
    return true;
}

static bool has_attributes_in_place(const outlined_chunk *chunk)
{
    const msf_strided third = column_of(chunk, 3);
    for (size_t row = 0; chunk->width > 2 && row < third.rows; row++)
        if (*msf_strided_field(&third, row).text != '{')
            return false;
    return true;
}

static bool has_sound_quoted_lines(const msf_layout *layout, const outlined_chunk *chunk)
{
    const char *start = chunk->text.text;
    for (size_t i = 1; chunk->outline.lines != chunk->outline.rows && i <= chunk->outline.rows;
         i++) {
        const char *end = chunk->text.text + chunk->ends[i * chunk->width - 1];
        if (memchr(start, '\n', (size_t)(end - start)) ||
            memchr(start, '\r', (size_t)(end - start))) {
            const msf_row row =
                msf_split_row(&layout->dialect, start, end + chunk->row_gap, nullptr, 0);
            if (msf_check_quoted_lines(layout, &row, nullptr) != MSFREQ_OK)
                return false;
        }
        start = end + chunk->row_gap;
    }
    return true;
}

static bool read_column(const msf_simd *simd, const msf_layout *layout, const outlined_chunk *chunk,
                        msf_role role, char **room, msf_row_buffer *buffer)
{
    const msf_wanted *wanted = &layout->wanted[role];
    const msf_strided column = column_of(chunk, wanted->column);
    const msf_dialect *dialect = &layout->dialect;
    msf_column *parsed = &buffer->batch.columns[role];
    uint64_t *integers = buffer->integers[role];
    if (wanted->is_known_real)
        return read_reals(simd, layout, role, column, buffer);
    const bool may_hide_header = !wanted->is_number && layout->header.has_numbers;
    const size_t done =
        wanted->style.unit == 0 && !may_hide_header ? simd->integers(&column, integers) : 0;
    if (!wanted->is_number && done < column.rows) {
        parsed->keys = buffer->keys[role];
        return read_keys(layout, role, column, room, buffer);
    }
    parsed->integers = integers;
    if (role == MSF_TIME) {
        const msf_strided clocks = column_of(chunk, wanted->column + 1);
        return read_times(column, &clocks, done, dialect, wanted, integers);
    }
    if (wanted->is_sign)
        return read_signs(column, integers);
    if (!wanted->is_number)
        return are_within_bounds(wanted, integers, column.rows);
    return read_wholes(column, done, dialect, &wanted->style, integers) ||
           (wanted->allows_reals && read_reals(simd, layout, role, column, buffer));
}

bool msf_parse_chunk(const msf_simd *simd, const msf_layout *layout, msf_slice text,
                     msf_row_buffer *buffer, uint32_t *lines)
{
    const msf_dialect *dialect = &layout->dialect;
    uint32_t *ends = buffer->ends + 1;
    outlined_chunk chunk = {.text = text, .ends = ends};
    const msf_outline *outline = &chunk.outline;
    if (msf_splits_once(dialect->delimiter) || layout->format == MSFREQ_FORMAT_CLASSES ||
        !simd->outline(dialect, text.text, text.length, ends, &chunk.outline) ||
        outline->rows > MSF_BATCH_ROWS ||
        (outline->crlf_rows && outline->crlf_rows != outline->rows))
        return false;
    chunk.width = common_width(layout, text.text, ends, outline);
    chunk.row_gap = outline->crlf_rows ? 2 : 1;
    chunk.field_gap = dialect->delimiter == MSF_DELIMITER_COLONS ? 2 : 1;
    ends[-1] = 0 - chunk.row_gap;
    if (chunk.width == 0 || (layout->has_attributes && !has_attributes_in_place(&chunk)) ||
        !has_sound_quoted_lines(layout, &chunk) || !has_plain_labels(simd, layout, &chunk))
        return false;

    char *room = buffer->unescaped;
    buffer->batch = (msf_batch){.block = buffer->batch.block, .rows = outline->rows};
    for (msf_role role = 0; role < MSF_ROLES; role++) {
        const msf_wanted *wanted = &layout->wanted[role];
        if (wanted->column == 0 || (wanted->column > chunk.width && wanted->is_optional))
            continue;
        if (wanted->column + wanted->has_clock > chunk.width ||
            !read_column(simd, layout, &chunk, role, outline->has_escapes ? &room : nullptr,
                         buffer))
            return false;
    }
    *lines = outline->lines;
    return true;
}
