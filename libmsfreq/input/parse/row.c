#include "input/parse/row.h"

#include "input/parse/times.h"

static msfreq_status refuse_number(msf_number_kind kind, msf_slice text, const msf_wanted *wanted,
                                   msfreq_error *error)
{
    const char *cause = "is not a number";
    msfreq_status status = MSFREQ_ERROR_PARSE;
    uint64_t value;
    if (kind == MSF_NUMBER_NEGATIVE) {
        cause = "is negative, which no degree, count or weight can be";
    } else if (kind == MSF_NUMBER_FRACTION) {
        cause =
            msf_parse_number(text, &(msf_number_style){.decimal = ','}, &value) == MSF_NUMBER_WHOLE
                ? "is not a whole number; give `unit` for real numbers, or `decimal=,` if the "
                  "point marks thousands"
                : "is not a whole number; real degrees and weights need a `unit`";
    } else if (kind == MSF_NUMBER_TOO_LARGE) {
        cause = "does not fit in 64 bits";
        status = MSFREQ_ERROR_OVERFLOW;
    } else if (kind == MSF_NUMBER_AMBIGUOUS) {
        cause = "may have a decimal mark or a thousands mark; give `decimal=.` or `decimal=,`";
        status = MSFREQ_ERROR_AMBIGUOUS;
    } else if (kind == MSF_NUMBER_MISSING) {
        cause = "is a missing value, which would move every later row to another degree";
    }
    return MSF_FAIL(error, status, "'%.*s' in column %zu %s", MSF_QUOTED(text), wanted->column,
                    cause);
}

static size_t columns_needed(const msf_layout *layout)
{
    size_t needed = 0;
    for (size_t role = 0; role < MSF_ROLES; role++)
        if (!layout->wanted[role].is_optional && layout->wanted[role].column > needed)
            needed = layout->wanted[role].column;
    return needed;
}

/* Whether a comment starts at the first field that the row has too many. */
static bool ends_in_comment(const msf_layout *layout, const msf_field *fields)
{
    const msf_field *extra = &fields[layout->width];
    return layout->dialect.comments && layout->dialect.delimiter == MSF_DELIMITER_BLANKS &&
           !extra->quoted && *extra->slice.text == '#';
}

static msfreq_status check_shape(const msf_layout *layout, const msf_row *row,
                                 const msf_field *fields, msfreq_error *error)
{
    if (row->fault)
        return MSF_FAIL(error, MSFREQ_ERROR_PARSE,
                        "a quote that opens in this row is %s; if quotes are plain characters "
                        "here, give `literal`",
                        row->fault == MSF_ROW_UNCLOSED ? "never closed"
                                                       : "closed in the middle of a later field");
    if (row->width == layout->width)
        return MSFREQ_OK;
    bool is_short = row->width < layout->width;
    /* Blanks cannot show an empty cell, so there a short row has lost a column that is unknown. */
    if (is_short ? layout->allows_fewer &&
                       (row->width >= columns_needed(layout) ||
                        (layout->dialect.delimiter != MSF_DELIMITER_BLANKS && row->width > 1))
                 : layout->allows_more || row->filled <= layout->width ||
                       ends_in_comment(layout, fields))
        return MSFREQ_OK;
    msf_slice text = {row->start, (size_t)(row->end - row->start)};
    const bool has_loose_ends = layout->format == MSFREQ_FORMAT_EDGES && row->width > 1 &&
                                layout->dialect.delimiter == MSF_DELIMITER_BLANKS;
    return MSF_FAIL(error, MSFREQ_ERROR_PARSE, "'%.*s' has %zu column%s, but the table has %zu%s",
                    MSF_QUOTED(text), row->width, row->width == 1 ? "" : "s", layout->width,
                    has_loose_ends ? "; if each row is still one link, give `from` and `to`"
                    : is_short     ? ""
                               : "; quote a field that holds the delimiter, or give `delimiter`");
}

static bool has_number(const msf_layout *layout)
{
    for (size_t role = 0; role < MSF_ROLES; role++)
        if (layout->wanted[role].column && layout->wanted[role].is_number)
            return true;
    return false;
}

/* Whether a line that starts with # or % is a row, such as that of a hashtag, or of the word "%".
 */
static bool is_marked_data(const msf_layout *layout, const msf_row *row, const msf_field *fields)
{
    if (!layout->marked_may_be_data || check_shape(layout, row, fields, NULL) != MSFREQ_OK)
        return false;
    for (size_t role = 0; role < MSF_ROLES; role++) {
        const msf_wanted *wanted = &layout->wanted[role];
        if (wanted->column && wanted->is_number &&
            msf_classify_number(fields[wanted->column - 1].slice) >= MSF_NUMBER_MISSING &&
            !(wanted->has_dates && msf_looks_like_date(fields[wanted->column - 1].slice)))
            return false;
    }
    if (!msf_reads_as_comment(row))
        return true;
    if (layout->dialect.delimiter == MSF_DELIMITER_BLANKS)
        return layout->width == 2 && row->width == 2 && has_number(layout);
    return layout->width > 1 && row->width == layout->width &&
           !memchr(fields[0].slice.text, ' ', fields[0].slice.length);
}

static bool repeats_header(const msf_layout *layout, const msf_row *row)
{
    return layout->header && (size_t)(row->end - row->start) == layout->header_length &&
           memcmp(row->start, layout->header, layout->header_length) == 0;
}

static msfreq_status read_fields(const msf_layout *layout, const msf_row *row,
                                 const msf_field *fields, msf_row_buffer *buffer, bool *is_missing,
                                 msfreq_error *error)
{
    const size_t place = buffer->batch.rows;
    for (size_t role = 0; role < MSF_ROLES; role++) {
        const msf_wanted *wanted = &layout->wanted[role];
        if (wanted->column == 0)
            continue;
        const msf_field *field = &fields[wanted->column - 1];
        msf_slice text =
            field->escape ? msf_unescape(field, (char *)field->slice.text) : field->slice;
        if (!wanted->is_number) {
            buffer->keys[role][place] = msf_string_key(text.text, text.length);
            *is_missing |= text.length == 0 && layout->dialect.delimiter != MSF_DELIMITER_COUNTED;
            continue;
        }
        if (role == MSF_TIME) {
            const msf_slice clock = wanted->has_clock ? field[1].slice : (msf_slice){0};
            if (msf_read_time(text, clock, wanted, &buffer->integers[role][place]))
                continue;
            if (msf_classify_number(text) != MSF_NUMBER_MISSING)
                return msf_refuse_time(text, clock, wanted, error);
            *is_missing = true;
            continue;
        }
        buffer->integers[role][place] = 1;
        if (wanted->is_optional && wanted->column > row->width)
            continue;
        msf_number_kind kind =
            msf_read_number(text, &wanted->style, &buffer->integers[role][place]);
        if (kind == MSF_NUMBER_MISSING && layout->format != MSFREQ_FORMAT_LAW)
            *is_missing = true;
        else if (kind != MSF_NUMBER_WHOLE)
            return refuse_number(kind, text, wanted, error);
    }
    return MSFREQ_OK;
}

msfreq_status msf_parse_row(const msf_layout *layout, const msf_row *row, const msf_field *fields,
                            msf_row_buffer *buffer, int *skip, msfreq_error *error)
{
    if (memchr(row->start, '\0', (size_t)(row->end - row->start)))
        return msf_not_text(error);
    *skip = !row->filled                                                ? MSFREQ_SKIP_BLANK
            : repeats_header(layout, row)                               ? MSFREQ_SKIP_HEADER
            : row->marked && !is_marked_data(layout, row, fields)       ? MSFREQ_SKIP_COMMENT
            : layout->width > 1 && msf_is_footer(&layout->dialect, row) ? MSFREQ_SKIP_TITLE
                                                                        : -1;
    if (*skip >= 0)
        return MSFREQ_OK;
    bool is_missing = false;
    MSF_TRY(check_shape(layout, row, fields, error));
    MSF_TRY(read_fields(layout, row, fields, buffer, &is_missing, error));
    if (is_missing)
        *skip = MSFREQ_SKIP_MISSING;
    else
        buffer->batch.rows++;
    return MSFREQ_OK;
}
