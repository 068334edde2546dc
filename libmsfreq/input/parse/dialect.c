#include "input/parse/dialect.h"

#include "base/memory.h"

typedef struct splitter {
    int delimiter;
    bool multiline, prefers_backslash, keeps_odd_spaces;
    const char *limit;
    msf_row row;
} splitter;

static inline bool ends_field(int delimiter, const char *text)
{
    if (*text == delimiter || msf_is_line_end(*text))
        return true;
    if (delimiter == MSF_DELIMITER_BLANKS)
        return *text == '\t';
    return delimiter == MSF_DELIMITER_COLONS && text[0] == ':' && text[1] == ':';
}

static inline const char *skip_blanks(int delimiter, const char *text)
{
    while (msf_is_blank(*text) && (*text != delimiter || delimiter == MSF_DELIMITER_BLANKS))
        text++;
    return text;
}

/* Where the field ends, if nothing but blanks lies between `text` and there. */
static const char *field_end_at(int delimiter, const char *text)
{
    if (delimiter != MSF_DELIMITER_BLANKS)
        text = skip_blanks(delimiter, text);
    return ends_field(delimiter, text) ? text : nullptr;
}

/* Whether a backslash escapes this quote. It may instead be the last byte of a field, as in
 * "C:\dir\", or come before a doubled quote. The first such quote in a field is judged by what
 * follows it, and the rest of the field keeps to the same kind of escape. */
static bool backslash_escapes(const splitter *state, const msf_field *field, const char *quote)
{
    const int delimiter = state->delimiter;
    const char *first = quote;
    while (first[-1] == '\\')
        first--;
    if ((quote - first) % 2 == 0 || field->escape == '"')
        return false;
    if (field->escape == '\\')
        return true;
    if (quote[1] == '"')
        return state->prefers_backslash && field_end_at(delimiter, quote + 2);
    return msf_is_blank(quote[1]) || !field_end_at(delimiter, quote + 1);
}

/* Returns the end of the quoted field that opens at `text`, or NULL if it is not one. */
static const char *take_quoted(splitter *state, const char *text, msf_field *field)
{
    *field = (msf_field){.slice.text = text + 1, .quoted = true};
    uint32_t lines = 0;
    for (text++; text < state->limit; text++) {
        if (msf_is_line_end(*text)) {
            if (!state->multiline)
                return nullptr;
            lines += *text == '\r' || text[-1] != '\r';
        } else if (*text != '"') {
            continue;
        } else if (backslash_escapes(state, field, text)) {
            field->escape = '\\';
        } else if (text[1] == '"' && field->escape != '\\') {
            field->escape = *text++;
        } else {
            const char *end = field_end_at(state->delimiter, text + 1);
            field->slice.length = (size_t)(text - field->slice.text);
            if (end)
                state->row.lines += lines;
            else if (lines && !state->row.fault)
                state->row.fault = MSF_ROW_MISQUOTED;
            return end;
        }
    }
    state->row.fault = MSF_ROW_UNCLOSED;
    return nullptr;
}

msf_slice msf_trim_odd_spaces(msf_slice field)
{
    for (size_t space; (space = msf_odd_space(field.text, field.length));)
        field = msf_trim((msf_slice){field.text + space, field.length - space});
    for (size_t space; (space = msf_last_odd_space(field));)
        field = msf_trim((msf_slice){field.text, field.length - space});
    return field;
}

static inline const char *take_field(splitter *state, bool quotes, int delimiter, const char *text,
                                     msf_field *field)
{
    if (quotes && *text == '"' && !state->row.fault) {
        const char *end = take_quoted(state, text, field);
        if (end) {
            state->row.has_quoted = true;
            return end;
        }
        state->row.has_stray_quote = true;
    }
    const char *end = text;
    while (!ends_field(delimiter, end))
        end++;
    *field = (msf_field){.slice = msf_trim((msf_slice){text, (size_t)(end - text)})};
    return end;
}

static inline void keep_field(msf_row *row, msf_field field, msf_field *fields, size_t capacity)
{
    if (row->width < capacity)
        fields[row->width] = field;
    row->width++;
    if (field.slice.length)
        row->filled = row->width;
}

static const char *split_fields(splitter *state, bool quotes, const char *text, msf_field *fields,
                                size_t capacity)
{
    const int delimiter = state->delimiter;
    for (;;) {
        msf_field field;
        text = take_field(state, quotes, delimiter, text, &field);
        const size_t length = field.slice.length;
        if (!state->keeps_odd_spaces)
            field.slice = msf_trim_odd_spaces(field.slice);
        keep_field(&state->row, field, fields, capacity);
        if (length) /* a row of odd spaces is reported as missing, which a blank row is not */
            state->row.filled = state->row.width;
        if (delimiter == MSF_DELIMITER_BLANKS)
            text = skip_blanks(delimiter, text);
        if (msf_is_line_end(*text))
            return text;
        if (delimiter != MSF_DELIMITER_BLANKS)
            text = skip_blanks(delimiter, text + 1 + (delimiter == MSF_DELIMITER_COLONS));
    }
}

/* The key is all that follows the one blank after the count. */
static const char *split_counted(splitter *state, const char *text, msf_field *fields,
                                 size_t capacity)
{
    msf_field count;
    const char *key = take_field(state, false, MSF_DELIMITER_BLANKS, text, &count);
    keep_field(&state->row, count, fields, capacity);
    key += msf_is_blank(*key);
    for (text = key; !msf_is_line_end(*text);)
        text++;
    keep_field(&state->row, (msf_field){.slice = {key, (size_t)(text - key)}}, fields, capacity);
    return text;
}

/* The count is the last word of the line, and the label is all that comes before it. */
static const char *split_labelled(splitter *state, const char *text, msf_field *fields,
                                  size_t capacity)
{
    const char *end = text;
    while (!msf_is_line_end(*end))
        end++;
    const msf_slice line = msf_trim((msf_slice){text, (size_t)(end - text)});
    size_t start = line.length;
    while (start && !msf_is_blank(line.text[start - 1]))
        start--;
    if (start)
        keep_field(&state->row, (msf_field){.slice = msf_trim((msf_slice){line.text, start})},
                   fields, capacity);
    keep_field(&state->row, (msf_field){.slice = {line.text + start, line.length - start}}, fields,
               capacity);
    return end;
}

/* A spreadsheet writes these in a cell that it cannot compute. */
static bool is_cell_error(const char *text)
{
    static const char *const errors[] = {"#N/A",  "#DIV/0!", "#VALUE!", "#REF!",
                                         "#NUM!", "#NAME?",  "#NULL!"};
    for (size_t i = 0; i < MSF_LENGTH(errors); i++)
        if (strncmp(text, errors[i], strlen(errors[i])) == 0)
            return true;
    return false;
}

msf_row msf_split_row(const msf_dialect *dialect, const char *text, const char *limit,
                      msf_field *fields, size_t capacity)
{
    if (memcmp(text, "\xef\xbb\xbf", 3) == 0) /* from a file that was appended to another */
        text += 3;
    splitter state = {dialect->delimiter,
                      dialect->multiline,
                      dialect->prefers_backslash,
                      dialect->keeps_odd_spaces,
                      limit,
                      {.start = text, .lines = 1}};
    text = skip_blanks(dialect->delimiter, text);
    state.row.marked = dialect->comments && (*text == '#' || *text == '%') && !is_cell_error(text);
    state.multiline &= !state.row.marked;
    text = dialect->delimiter == MSF_DELIMITER_COUNTED
               ? split_counted(&state, text, fields, capacity)
           : dialect->delimiter == MSF_DELIMITER_LAST_BLANK
               ? split_labelled(&state, text, fields, capacity)
               : split_fields(&state, dialect->quotes, text, fields, capacity);
    for (size_t i = state.row.width; i < capacity; i++)
        fields[i] = (msf_field){.slice.text = text};
    state.row.end = text;
    state.row.next = text + 1 + (text[0] == '\r' && text + 1 < limit && text[1] == '\n');
    return state.row;
}

msf_row msf_next_line(const char *text, const char *limit)
{
    static const msf_dialect lines = {.delimiter = MSF_DELIMITER_NONE, .comments = true};
    return msf_split_row(&lines, text, limit, nullptr, 0);
}

msf_slice msf_unescape(const msf_field *field, char *room)
{
    const char *text = field->slice.text;
    size_t length = 0;
    for (size_t i = 0; i < field->slice.length; i++) {
        if (text[i] == field->escape && i + 1 < field->slice.length &&
            (text[i + 1] == '"' || text[i + 1] == field->escape))
            i++;
        room[length++] = text[i];
    }
    return (msf_slice){room, length};
}

bool msf_reads_as_comment(const msf_row *row)
{
    const char *mark = row->start + strspn(row->start, " \t");
    return mark + 1 == row->end || strchr(" \t#%!-=*", mark[1]);
}

bool msf_is_footer(const msf_dialect *dialect, msf_slice line)
{
    if (*line.text != '(' || (dialect->delimiter != '|' &&
                              (dialect->delimiter != MSF_DELIMITER_NONE || !dialect->comments)))
        return false;
    const size_t word = 1 + strspn(line.text + 1, "0123456789");
    const msf_slice rest = {line.text + word, line.length - word};
    return msf_spells(rest, " rows)") || msf_spells(rest, " row)") ||
           msf_spells(rest, " rows affected)");
}
