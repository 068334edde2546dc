#include "input/detect/sample.h"

#include "base/memory.h"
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

static bool has_letter(const msf_row *row)
{
    for (const char *byte = row->start; byte < row->end; byte++)
        if (msf_is_letter(*byte))
            return true;
    return false;
}

static size_t rows_of_width(const msf_sample *sample, size_t first, size_t width)
{
    size_t rows = 0;
    for (size_t i = first; i < sample->length; i++)
        rows += sample->rows[i].width == width;
    return rows;
}

static void find_width(msf_sample *sample)
{
    sample->body = 0;
    while (sample->body < MSF_MIN(sample->length / 2, MSF_MOST_TITLES) &&
           (has_letter(&sample->rows[sample->body]) ||
            !msf_is_digit(sample->rows[sample->body].end[-1])))
        sample->body++;
    sample->width = sample->agreeing = 0;
    for (size_t i = sample->body; i < sample->length; i++) {
        if (sample->rows[i].width == sample->width)
            continue;
        size_t rows = rows_of_width(sample, sample->body, sample->rows[i].width);
        if (rows > sample->agreeing ||
            (rows == sample->agreeing && rows_of_width(sample, 0, sample->rows[i].width) >
                                             rows_of_width(sample, 0, sample->width))) {
            sample->width = sample->rows[i].width;
            sample->agreeing = rows;
        }
    }
}

typedef struct quote_use {
    size_t sound, stray, backslashed, several_lines;
    bool lone; /* a quote is a whole field, as it is among the tokens of a text */
} quote_use;

static quote_use split_rows(msf_sample *sample)
{
    quote_use use = {0};
    sample->length = 0;
    for (const char *next = sample->text;
         next < sample->limit && sample->length < MSF_SAMPLE_ROWS;) {
        msf_field fields[CHECKED_FIELDS];
        msf_row row = msf_split_row(&sample->dialect, next, sample->limit, fields, CHECKED_FIELDS);
        next = row.next;
        if (row.fault == MSF_ROW_UNCLOSED && !sample->is_all)
            break;
        if (!row.filled || msf_is_footer(&sample->dialect, &row) ||
            (row.marked && (!sample->marked_are_rows || msf_reads_as_comment(&row))))
            continue;
        use.sound += row.has_quoted;
        use.stray += row.has_stray_quote;
        use.several_lines += row.lines > 1;
        for (size_t i = 0; i < CHECKED_FIELDS; i++) {
            use.lone |=
                row.has_stray_quote && !fields[i].quoted && msf_spells(fields[i].slice, "\"");
            use.backslashed += fields[i].escape == '\\';
        }
        sample->rows[sample->length++] = row;
    }
    find_width(sample);
    return use;
}

static size_t body_rows(const msf_sample *sample)
{
    return sample->length - sample->body;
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
                             .comments = !literal};
    quote_use single = split_rows(sample);
    if (single.stray || single.backslashed) { /* RFC 4180 does not explain every quote */
        dialect->prefers_backslash = true;
        single = split_rows(sample);
    }
    if (is_csv || !quotes)
        return;
    bool may_span = delimiter != MSF_DELIMITER_BLANKS && !single.lone;
    if (single.stray == 0) {
        dialect->multiline = may_span && single.sound;
        return;
    }
    if (may_span) {
        dialect->multiline = true;
        quote_use spanning = split_rows(sample);
        if (spanning.several_lines && !spanning.stray && sample->agreeing == body_rows(sample))
            return;
    }
    dialect->multiline = false;
    dialect->quotes = single.sound > single.stray;
    split_rows(sample);
}

static bool all_numbers(const msf_sample *sample)
{
    for (size_t i = sample->body; i < sample->length; i++) {
        msf_field fields[CHECKED_FIELDS];
        msf_split_row(&sample->dialect, sample->rows[i].start, sample->limit, fields,
                      CHECKED_FIELDS);
        for (size_t j = 0; j < MSF_MIN(sample->rows[i].width, CHECKED_FIELDS); j++)
            if (msf_classify_number(fields[j].slice) == MSF_NUMBER_TEXT)
                return false;
    }
    return true;
}

/* Whether the lines, split by no delimiter, are single numbers. Were all like 1,234 or 1 234 they
 * might be two columns, so one must be without such a mark. */
static bool is_list_of_numbers(const msf_sample *sample, char decimal)
{
    const char *marks = decimal == ',' ? " \r\n" : ", \r\n";
    bool has_unmarked = false;
    for (size_t i = sample->body; i < sample->length && !has_unmarked; i++) {
        const msf_row *row = &sample->rows[i];
        const msf_slice line = msf_trim(msf_row_text(row));
        const size_t length = strcspn(line.text, marks);
        has_unmarked =
            msf_is_digit(*line.text) &&
            (length >= line.length ||
             strncmp(line.text + length + strspn(line.text + length, " "), "# ", 2) == 0);
    }
    return has_unmarked && all_numbers(sample);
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

bool msf_ends_in_attributes(const msf_sample *sample)
{
    size_t rows = 0;
    for (const msf_row *row = sample->rows; row < sample->rows + sample->length; row++) {
        const char *brace = memchr(row->start, '{', (size_t)(row->end - row->start));
        rows += brace && brace > row->start + 2 && brace[-1] == ' ' &&
                !strchr(",;|\t", brace[-2]) && strchr("'}", brace[1]) && row->end[-1] == '}' &&
                !memchr(row->start, '\t', (size_t)(brace - row->start));
    }
    return 2 * rows > sample->length;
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
    double rows = (double)MSF_MAX(body_rows(sample), 1);
    return (trial){delimiter, (double)split / rows,
                   sample->width > 1 ? (double)sample->agreeing / rows : 0, all_numbers(sample)};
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
    if (msf_ends_in_attributes(sample))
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

void msf_take_sample(msf_sample *sample, const msfreq_reader *reader, int delimiter,
                     bool needs_two_columns)
{
    sample->marked_are_rows = marked_lines_are_rows(sample);
    if (delimiter == MSF_DELIMITER_AUTO)
        delimiter = find_delimiter(sample, reader, needs_two_columns);
    split_by(sample, delimiter, reader->literal);
}
