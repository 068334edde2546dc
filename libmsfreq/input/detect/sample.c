#include "input/detect/sample.h"

#include "base/memory.h"
#include "input/parse/names.h"
#include "input/parse/number.h"

enum {
    CHECKED_FIELDS = 8,
    GNU_COUNT_WIDTH = 7, /* to which uniq -c pads */
    BSD_COUNT_WIDTH = 4
};

/* Whether the lines that start with # or % are data. Comments come first or are few, so such lines
 * are data if they outnumber the others even after the first of those. */
static bool marked_lines_are_rows(const msf_sample *sample)
{
    size_t marked = 0, unmarked = 0;
    for (const char *next = sample->text; next < sample->limit && unmarked < MSF_MOST_TITLES;) {
        msf_row line = msf_next_line(next, sample->limit);
        next = line.next;
        if (line.marked)
            marked += !msf_reads_as_comment(&line);
        else if (line.filled && unmarked++ == 0)
            marked = 0;
    }
    return marked > 2 * unmarked;
}

/* Of two widths that are as common in the body, the rows above it choose. */
static void find_width(msf_sample *sample)
{
    const msf_row *rows = sample->rows;
    size_t body = 0, most_in_all = 0;
    while (body < MSF_MIN(sample->length / 2, MSF_MOST_TITLES) &&
           (msf_shape_of(msf_row_text(&rows[body])) & MSF_HAS_LETTER ||
            !msf_is_digit(rows[body].end[-1])))
        body++;
    sample->body = body;
    sample->width = sample->agreeing = 0;
    for (size_t i = body; i < sample->length; i++) {
        size_t agreeing = 0, in_all = 0;
        for (size_t j = 0; j < sample->length && rows[i].width != sample->width; j++) {
            in_all += rows[j].width == rows[i].width;
            agreeing += rows[j].width == rows[i].width && j >= body;
        }
        if (agreeing > sample->agreeing || (agreeing == sample->agreeing && in_all > most_in_all)) {
            sample->width = rows[i].width;
            sample->agreeing = agreeing;
            most_in_all = in_all;
        }
    }
}

static bool ends_in_attributes(const msf_row *row)
{
    const char *brace = memchr(row->start, '{', (size_t)(row->end - row->start));
    return brace && brace > row->start + 2 && brace[-1] == ' ' && !strchr(",;|\t", brace[-2]) &&
           strchr("'}", brace[1]) && row->end[-1] == '}' &&
           !memchr(row->start, '\t', (size_t)(brace - row->start));
}

typedef struct quote_use {
    size_t stray, backslashed, several_lines;
    bool lone; /* a quote is a whole field, as it is among the tokens of a text */
} quote_use;

static quote_use split_rows(msf_sample *sample)
{
    quote_use use = {};
    size_t attributed = 0, after_text = 0;
    sample->length = sample->quoted_rows = 0;
    for (const char *next = sample->text;
         next < sample->limit && sample->length < MSF_SAMPLE_ROWS;) {
        msf_field fields[CHECKED_FIELDS];
        msf_row row = msf_split_row(&sample->dialect, next, sample->limit, fields, CHECKED_FIELDS);
        next = row.next;
        if (row.fault == MSF_ROW_UNCLOSED && !sample->is_all)
            break;
        if (!row.filled || msf_is_footer(&sample->dialect, msf_row_text(&row)) ||
            (row.marked && (!sample->marked_are_rows || msf_reads_as_comment(&row))))
            continue;
        sample->rows[sample->length++] = row;
        sample->quoted_rows += row.has_quoted;
        attributed += ends_in_attributes(&row);
        use.stray += row.has_stray_quote;
        use.several_lines += row.lines > 1;
        for (const msf_field *field = fields; field < fields + MSF_MIN(row.width, CHECKED_FIELDS);
             field++) {
            use.lone |= row.has_stray_quote && !field->quoted && msf_spells(field->slice, "\"");
            use.backslashed += field->escape == '\\';
            if (after_text < sample->length && msf_classify_number(field->slice) == MSF_NUMBER_TEXT)
                after_text = sample->length;
        }
    }
    find_width(sample);
    sample->all_numbers = after_text <= sample->body;
    sample->has_attributes = 2 * attributed > sample->length;
    return use;
}

/* Commas and semicolons always come with quoting. Other files often hold quotes as plain bytes,
 * and there a quote may span lines only if the sample shows quoting to be in use. */
static void split_by(msf_sample *sample, int delimiter, bool literal)
{
    bool is_csv = delimiter == ',' || delimiter == ';';
    bool quotes = !literal && !msf_splits_once(delimiter);
    msf_dialect *dialect = &sample->dialect;
    *dialect = (msf_dialect){.delimiter = delimiter,
                             .quotes = quotes,
                             .multiline = quotes && is_csv,
                             .comments = !literal,
                             .keeps_odd_spaces = literal};
    quote_use single = split_rows(sample);
    if (single.stray || single.backslashed) { /* RFC 4180 does not explain every quote */
        dialect->prefers_backslash = true;
        single = split_rows(sample);
    }
    if (is_csv || !quotes)
        return;
    const size_t sound = sample->quoted_rows;
    dialect->multiline =
        delimiter != MSF_DELIMITER_BLANKS && !single.lone && (sound || single.stray);
    if (single.stray == 0)
        return;
    const quote_use spanning = split_rows(sample);
    if (spanning.several_lines && !spanning.stray &&
        sample->body + sample->agreeing == sample->length)
        return;
    dialect->multiline = false;
    dialect->quotes = sound > single.stray;
    split_rows(sample);
}

/* Whether the lines, split by no delimiter, are single numbers. Were all like 1,234 or 1 234 they
 * might be two columns, so one must be without such a mark. */
static bool is_list_of_numbers(const msf_sample *sample, char decimal)
{
    const char *marks = decimal == ',' ? " \r\n" : ", \r\n";
    for (size_t i = sample->body; i < sample->length && sample->all_numbers; i++) {
        const msf_slice line = msf_trim(msf_row_text(&sample->rows[i]));
        const char *mark = line.text + strcspn(line.text, marks);
        if (msf_is_digit(*line.text) &&
            (mark >= line.text + line.length || strncmp(mark + strspn(mark, " "), "# ", 2) == 0))
            return true;
    }
    return false;
}

/* Whether the lines are the output of uniq -c, and not a table with all its columns padded. */
static bool is_counted(const msf_sample *sample)
{
    size_t gnu = 0, bsd = 0, padded_counts = 0, padded_keys = 0;
    for (size_t i = 0; i < sample->length; i++) {
        const char *line = sample->rows[i].start;
        size_t blanks = strspn(line, " "), end = blanks + strspn(line + blanks, "0123456789");
        if (end == blanks || (line[end] != ' ' && !msf_is_line_end(line[end])))
            return false;
        gnu += blanks ? end == GNU_COUNT_WIDTH : end >= GNU_COUNT_WIDTH;
        bsd += blanks ? end == BSD_COUNT_WIDTH : end >= BSD_COUNT_WIDTH;
        padded_counts += blanks > 0;
        padded_keys += line[end] == ' ' && line[end + 1] == ' ' &&
                       msf_is_digit(line[end + strspn(line + end, " ")]);
    }
    return MSF_MAX(gnu, bsd) == sample->length && padded_counts && 2 * padded_keys < sample->length;
}

typedef struct trial {
    int delimiter;
    double split, agreeing; /* shares of the rows: in several fields, and of the commonest width */
    bool all_numbers;
} trial;

static trial try_delimiter(msf_sample *sample, int delimiter, bool literal)
{
    split_by(sample, delimiter, literal);
    size_t split = 0;
    for (size_t i = sample->body; i < sample->length; i++)
        split += (delimiter == '\t' ? sample->rows[i].filled : sample->rows[i].width) > 1;
    double rows = (double)MSF_MAX(sample->length - sample->body, 1);
    return (trial){delimiter, (double)split / rows,
                   sample->width > 1 ? (double)sample->agreeing / rows : 0, sample->all_numbers};
}

/* Blanks also occur within fields and beside other delimiters, so they are chosen only where they
 * split the rows clearly better. */
static bool is_better(trial tried, trial best, double enough)
{
    if ((tried.split >= enough) != (best.split >= enough))
        return tried.split >= enough;
    if (tried.delimiter != MSF_DELIMITER_BLANKS || tried.split < enough)
        return tried.agreeing > best.agreeing;
    if (tried.agreeing == 1 && tried.all_numbers && !best.all_numbers)
        return true;
    return tried.agreeing == 1 &&
           (best.agreeing < enough || (best.delimiter == '\t' && best.split < 1));
}

static int find_delimiter(msf_sample *sample, const msfreq_reader *reader, bool needs_two_columns)
{
    static const int candidates[] = {'\t', MSF_DELIMITER_COLONS, ';', '|',
                                     ',',  MSF_DELIMITER_BLANKS};
    const double enough = 0.9;
    split_by(sample, MSF_DELIMITER_NONE, reader->literal);
    if (!needs_two_columns && is_list_of_numbers(sample, reader->decimal))
        return MSF_DELIMITER_NONE;
    if (sample->has_attributes)
        return MSF_DELIMITER_BLANKS;
    if (is_counted(sample))
        return MSF_DELIMITER_COUNTED;
    trial best = {.delimiter = MSF_DELIMITER_NONE};
    for (size_t i = 0; i < MSF_LENGTH(candidates); i++) {
        const int sign = candidates[i] == MSF_DELIMITER_COLONS ? ':' : candidates[i];
        if (sign != ' ' && !memchr(sample->text, sign, (size_t)(sample->limit - sample->text)))
            continue;
        trial tried = try_delimiter(sample, candidates[i], reader->literal);
        if (is_better(tried, best, enough))
            best = tried;
    }
    return best.split >= enough || needs_two_columns ? best.delimiter : MSF_DELIMITER_NONE;
}

/* A file whose first line is just the name that was asked for has one column, whatever it holds. */
static bool is_one_named_column(const msf_sample *sample, const char *setting)
{
    static const msf_dialect whole = {.delimiter = MSF_DELIMITER_NONE, .quotes = true};
    if (sample->length == 0 || !*setting || msf_column_number(setting))
        return false;
    msf_field name;
    msf_split_row(&whole, sample->rows[0].start, sample->limit, &name, 1);
    bool has_row_names =
        name.quoted && sample->rows[sample->length - 1].start[0] == '"' && sample->width == 2;
    return msf_same_name(name.slice, setting) && !has_row_names;
}

/* Whether the blanks that part the columns also stand within labels such as "5 to 9". */
static bool has_spaced_labels(const msf_sample *sample)
{
    for (const msf_row *row = sample->rows; row < sample->rows + sample->length; row++) {
        msf_field fields[2];
        msf_split_row(&sample->dialect, row->start, sample->limit, fields, 2);
        const bool has_edges = msf_shape_of(fields[0].slice) & MSF_HAS_DIGIT &&
                               (msf_classify_number(fields[1].slice) != MSF_NUMBER_TEXT ||
                                msf_starts_with(fields[1].slice, "inf"));
        if (row->width > 2 && msf_is_digit(row->end[-1]) && !has_edges)
            return true;
    }
    return false;
}

void msf_take_sample(msf_sample *sample, const msfreq_reader *reader, int delimiter)
{
    const msfreq_format format = reader->format;
    size_t widest = 0;
    for (size_t role = 0; role < MSF_ROLES; role++)
        widest = MSF_MAX(widest, msf_column_number(reader->columns[role]));
    const bool needs_two = format == MSFREQ_FORMAT_HISTOGRAM || format == MSFREQ_FORMAT_CLASSES ||
                           format == MSFREQ_FORMAT_EDGES || *reader->columns[MSF_WEIGHT] ||
                           *reader->columns[MSF_TIME] || widest > 1;
    sample->marked_are_rows = marked_lines_are_rows(sample);
    const int found = delimiter ? delimiter : find_delimiter(sample, reader, needs_two);
    split_by(sample, found, reader->literal);
    if (delimiter)
        return;
    if (found == MSF_DELIMITER_COUNTED && (format == MSFREQ_FORMAT_EDGES || widest > 2))
        split_by(sample, MSF_DELIMITER_BLANKS, reader->literal);
    else if (found == MSF_DELIMITER_BLANKS && format == MSFREQ_FORMAT_CLASSES && widest <= 2 &&
             has_spaced_labels(sample))
        split_by(sample, MSF_DELIMITER_LAST_BLANK, reader->literal);
    else if (!needs_two && is_one_named_column(sample, reader->columns[MSF_COLUMN]))
        split_by(sample, MSF_DELIMITER_NONE, reader->literal);
}
