#include "input/parse/row_shape.h"

#include "base/memory.h"
#include "input/parse/names.h"
#include "input/parse/times.h"

enum {
    /* The lines in one field that are suspect, where no number shows that they are rows. */
    SUSPECT_LINES = 3,
    SUSPECT_LINES_AMONG_QUOTES = 20
};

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

static msfreq_status check_width(const msf_layout *layout, const msf_row *row,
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
                    : is_short ? ""
                               : "; quote a field that holds the delimiter, or give `delimiter`");
}

/* Whether each numeric column from `first` on holds a number. `numbers` is set to how many do. */
static bool has_its_numbers(const msf_layout *layout, const msf_field *fields, size_t first,
                            size_t *numbers)
{
    *numbers = 0;
    for (size_t i = first; i < MSF_MIN(layout->width, MSF_TYPED_COLUMNS); i++) {
        if (layout->is_numeric[i] && !msf_is_number(fields[i].slice))
            return false;
        *numbers += layout->is_numeric[i];
    }
    return true;
}

msfreq_status msf_check_quoted_lines(const msf_layout *layout, const msf_row *row,
                                     msfreq_error *error)
{
    const msf_dialect unquoted = {.delimiter = layout->dialect.delimiter};
    size_t fitting = 0, numbers = 0;
    for (const char *next = row->start; row->lines > 1 && next < row->next;) {
        msf_field fields[MSF_TYPED_COLUMNS];
        const msf_row line = msf_split_row(&unquoted, next, row->next, fields,
                                           MSF_MIN(layout->width, MSF_TYPED_COLUMNS));
        size_t found;
        if (line.filled && line.width == layout->width &&
            has_its_numbers(layout, fields, 0, &found)) {
            fitting++;
            numbers += found;
        }
        next = line.next;
    }
    const size_t suspect = numbers               ? 2
                           : layout->uses_quotes ? SUSPECT_LINES_AMONG_QUOTES
                                                 : SUSPECT_LINES;
    if (fitting < suspect ||
        (3 * fitting <= 2 * (size_t)row->lines && fitting < SUSPECT_LINES_AMONG_QUOTES))
        return MSFREQ_OK;
    return MSF_FAIL(error, MSFREQ_ERROR_AMBIGUOUS,
                    "a quote that opens in this row closes %u lines on, and the lines between look "
                    "like rows; give `literal` if they are, and else remove their line breaks",
                    (unsigned)row->lines - 1);
}

/* Files that were joined bring their own opening comments. */
static msfreq_status check_comment(const msf_layout *layout, const msf_row *row,
                                   msfreq_error *error)
{
    msf_graph_header later;
    uint64_t line = 0;
    const msf_graph_header *first = &layout->graph_header;
    if (layout->format != MSFREQ_FORMAT_EDGES)
        return MSFREQ_OK;
    MSF_TRY(msf_read_graph_header((msf_slice){row->start, (size_t)(row->next - row->start)}, &later,
                                  &line, error));
    if (later.collection == MSF_MATRIX_MARKET ||
        (later.collection == MSF_KONECT && (later.has_multiplicities != first->has_multiplicities ||
                                            later.has_removals != first->has_removals)))
        return MSF_FAIL(error, MSFREQ_ERROR_AMBIGUOUS,
                        "'%.*s' starts another file; give the two as separate inputs",
                        MSF_QUOTED(msf_row_text(row)));
    if (later.graph && later.graph != layout->graph && !layout->is_graph_chosen)
        return MSF_FAIL(error, MSFREQ_ERROR_AMBIGUOUS,
                        "'%.*s' is not the kind of graph that the rows above were read as; say "
                        "which it is with `graph`",
                        MSF_QUOTED(msf_row_text(row)));
    return MSFREQ_OK;
}

/* Whether a line that starts with # or % has the columns of a row, and a number wherever one is
 * read. */
static bool could_be_row(const msf_layout *layout, const msf_row *row, const msf_field *fields)
{
    bool reads_number = false;
    if (check_width(layout, row, fields, nullptr) != MSFREQ_OK)
        return false;
    for (const msf_wanted *wanted = layout->wanted; wanted < layout->wanted + MSF_ROLES; wanted++) {
        if (!wanted->column || !wanted->is_number)
            continue;
        msf_slice cell = fields[wanted->column - 1].slice;
        if (wanted->column == 1 && cell.length) /* without the mark */
            cell = (msf_slice){cell.text + 1, cell.length - 1};
        if (!msf_is_number(cell) && !(wanted->has_dates && msf_looks_like_date(cell)))
            return false;
        reads_number = true;
    }
    if (!msf_reads_as_comment(row))
        return true;
    if (layout->dialect.delimiter == MSF_DELIMITER_BLANKS)
        return layout->width == 2 && row->width == 2 && reads_number;
    return layout->width > 1 && row->width == layout->width &&
           !memchr(fields[0].slice.text, ' ', fields[0].slice.length);
}

/* A line that starts with # or % is a comment, a row that was commented out, or the row of a
 * hashtag or of the word "%". */
static msfreq_status sort_out_marked(const msf_layout *layout, const msf_row *row,
                                     const msf_field *fields, int *skip, msfreq_error *error)
{
    const bool fits = could_be_row(layout, row, fields);
    size_t numbers;
    *skip = MSFREQ_SKIP_COMMENT;
    if (fits && !layout->is_numeric[0]) {
        *skip = -1;
    } else if (fits && !msf_fixes_columns(&layout->graph_header) &&
               has_its_numbers(layout, fields, 1, &numbers)) {
        const msf_slice first = {fields[0].slice.text + 1, fields[0].slice.length - 1};
        const bool is_word = !msf_reads_as_comment(row) && !msf_is_number(first);
        /* Among blanks, or alone on its line, a hashtag cannot be told from a terse comment. */
        if (is_word && (layout->width == 1 || layout->dialect.delimiter == MSF_DELIMITER_BLANKS))
            return MSF_FAIL(error, MSFREQ_ERROR_AMBIGUOUS,
                            "'%.*s' may be a row or a comment; give `literal` if it is a row, and "
                            "else put a space after its first character",
                            MSF_QUOTED(msf_row_text(row)));
        *skip = is_word ? -1 : MSFREQ_SKIP_COMMENTED_ROW;
    }
    return *skip < 0 ? MSFREQ_OK : check_comment(layout, row, error);
}

/* Whether a row has only familiar names where numeric ids are read, as some other header has. */
static bool names_numeric_ids(const msf_layout *layout, const msf_field *fields)
{
    size_t numbers = 0;
    for (const msf_wanted *wanted = layout->wanted; wanted < layout->wanted + MSF_ROLES; wanted++)
        if (wanted->has_numeric_ids) {
            const msf_slice cell = fields[wanted->column - 1].slice;
            if (cell.length < 2 || !msf_is_letter(*cell.text) || !msf_name_meaning(cell))
                return false;
            numbers++;
        }
    for (size_t i = 0; numbers && i < layout->width; i++)
        if (msf_is_number(fields[i].slice))
            return false;
    return numbers && layout->width > 1;
}

static msfreq_status sort_out_header(const msf_layout *layout, const msf_row *row,
                                     const msf_field *fields, int *skip, msfreq_error *error)
{
    const msf_repeat repeat = layout->header_may_recur && row->filled <= layout->width + 1
                                  ? msf_repeats_names(&layout->header, fields, row->filled)
                                  : MSF_NO_REPEAT;
    if (repeat && layout->header_is_doubtful)
        return MSF_FAIL(error, MSFREQ_ERROR_AMBIGUOUS,
                        "'%.*s' is also the first line, which may be a name or a key; give "
                        "`header=present` or `header=absent`",
                        MSF_QUOTED(msf_row_text(row)));
    if (repeat == MSF_REPEAT_REORDERED ||
        (!repeat && !row->marked && names_numeric_ids(layout, fields)))
        return MSF_FAIL(error, MSFREQ_ERROR_AMBIGUOUS,
                        "'%.*s' is a header that differs from the start of the input; split the "
                        "input there, and give the parts as separate files",
                        MSF_QUOTED(msf_row_text(row)));
    *skip = repeat ? MSFREQ_SKIP_HEADER : -1;
    return MSFREQ_OK;
}

msfreq_status msf_sort_out_row(const msf_layout *layout, const msf_row *row,
                               const msf_field *fields, int *skip, msfreq_error *error)
{
    if (memchr(row->start, '\0', (size_t)(row->end - row->start)))
        return msf_not_text(error);
    *skip = !row->filled                                         ? MSFREQ_SKIP_BLANK
            : msf_is_footer(&layout->dialect, msf_row_text(row)) ? MSFREQ_SKIP_TITLE
                                                                 : -1;
    if (*skip < 0)
        MSF_TRY(sort_out_header(layout, row, fields, skip, error));
    if (*skip < 0 && row->marked)
        MSF_TRY(sort_out_marked(layout, row, fields, skip, error));
    if (*skip >= 0)
        return MSFREQ_OK;
    if (layout->has_attributes && row->width > 2 && *fields[2].slice.text != '{')
        return MSF_FAIL(
            error, MSFREQ_ERROR_AMBIGUOUS,
            "'%.*s' has nodes whose names hold spaces, and spaces also part its columns; "
            "write the file with networkx.write_edgelist(g, FILE, delimiter='\\t')",
            MSF_QUOTED(msf_row_text(row)));
    MSF_TRY(msf_check_quoted_lines(layout, row, error));
    return check_width(layout, row, fields, error);
}
