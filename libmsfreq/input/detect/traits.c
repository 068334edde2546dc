#include "input/detect/traits.h"

#include "base/memory.h"

static size_t last_role(const msf_layout *layout)
{
    size_t last = 0;
    for (size_t role = 1; role < MSF_ROLES; role++)
        if (layout->wanted[role].column > layout->wanted[last].column)
            last = role;
    return last;
}

/* Whether what follows the last column in use could be more of it: the rest of 1 234 or of Mary
 * Ann, or a list of neighbours. Ends that the user chose are taken at their word. */
static bool spills_over(const msf_survey *survey, const msfreq_reader *reader,
                        const msf_layout *layout, size_t row)
{
    const msf_wanted *last = &layout->wanted[last_role(layout)];
    if (survey->sample.rows[row].width <= last->column || last->column > survey->width)
        return false;
    const msf_slice next = msf_survey_cells(survey, row)[last->column].slice;
    const bool is_number = msf_is_number(next);
    if (last->is_number)
        return is_number;
    return layout->format == MSFREQ_FORMAT_EDGES && !*reader->columns[MSF_TO] && next.length &&
           !strchr("{#", *next.text) && is_number == msf_is_numeric(survey, last->column);
}

/* Rows of another width are errors, unless the sample shows that widths vary and no column can
 * have moved. */
static void learn_widths(const msf_survey *survey, const msfreq_reader *reader, msf_layout *layout)
{
    bool has_fewer = false, varies = false, spills = false;
    for (size_t i = survey->first; i < survey->sample.length; i++) {
        const msf_row *row = &survey->sample.rows[i];
        has_fewer |= row->width < survey->width;
        varies |= row->width != survey->width;
        spills |= spills_over(survey, reader, layout, i);
    }
    bool is_declared = msf_fixes_columns(&survey->graph_header) || layout->has_attributes;
    if (layout->dialect.delimiter == MSF_DELIMITER_BLANKS)
        layout->allows_fewer = layout->allows_more = is_declared || (varies && !spills);
    else
        layout->allows_fewer = has_fewer && (!spills || survey->header.width == survey->width);
    /* A header may name columns that no row of the sample reaches. */
    if (survey->has_header && survey->header.filled > layout->width &&
        layout->dialect.delimiter != MSF_DELIMITER_BLANKS) {
        layout->width = survey->header.filled;
        layout->allows_fewer = true;
    }
}

/* Whether a label such as 1.25-2.125 has a point that cannot mark thousands. */
static bool shows_decimal_point(msf_slice label)
{
    for (size_t i = 1; i + 1 < label.length; i++)
        if (label.text[i] == '.' && msf_is_digit(label.text[i - 1]) &&
            msf_is_digit(label.text[i + 1]) && strspn(label.text + i + 1, "0123456789") != 3)
            return true;
    return false;
}

static void learn_numbers(const msf_survey *survey, const msfreq_reader *reader, msf_layout *layout,
                          msf_role role)
{
    msf_wanted *wanted = &layout->wanted[role];
    const msfreq_format format = layout->format;
    const bool is_count = role == MSF_WEIGHT &&
                          (format == MSFREQ_FORMAT_HISTOGRAM || format == MSFREQ_FORMAT_CLASSES);
    const bool is_value = role == MSF_COLUMN && format != MSFREQ_FORMAT_LAW && !reader->reads_list;
    wanted->style = (msf_number_style){
        .decimal = reader->decimal,
        .has_plain = format == MSFREQ_FORMAT_CLASSES && !is_count,
        .trusts_point = role == MSF_TIME || reader->reads_list,
        .doubts_space = layout->dialect.delimiter == MSF_DELIMITER_NONE && !reader->delimiter,
        .unit = is_count ? 0 : reader->unit};
    for (size_t i = survey->first; i < survey->sample.length && wanted->column <= survey->width;
         i++)
        msf_learn_number_style(&wanted->style, msf_survey_cell(survey, i, wanted->column));
    if (!wanted->style.decimal && format == MSFREQ_FORMAT_CLASSES &&
        msf_any_cell(survey, wanted->column, shows_decimal_point))
        wanted->style.decimal = '.';
    wanted->allows_reals = is_count || (is_value && reader->unit == 0);
    wanted->is_known_real =
        wanted->allows_reals && ((is_value && reader->real) || reader->reads_list);
    for (size_t i = survey->first;
         i < survey->sample.length && wanted->allows_reals && !wanted->is_known_real; i++) {
        double value;
        wanted->is_known_real =
            msf_parse_real(msf_survey_cell(survey, i, wanted->column), &wanted->style, &value) ==
                MSF_NUMBER_FRACTION &&
            !(survey->width > 1 && msf_names_a_total(survey->cells[wanted->column == 1].slice));
    }
}

static bool is_negative_id(msf_slice cell)
{
    double value;
    return *cell.text == '-' &&
           msf_parse_real(cell, &(msf_number_style){.decimal = '.'}, &value) <= MSF_NUMBER_FRACTION;
}

static bool is_other_negative_id(msf_slice cell)
{
    double value = 0;
    msf_parse_real(cell, &(msf_number_style){.decimal = '.'}, &value);
    return value < 0 && value != -1;
}

static void learn_ids(const msf_survey *survey, const msfreq_reader *reader, msf_layout *layout,
                      msf_role role)
{
    msf_wanted *wanted = &layout->wanted[role];
    const msf_graph_header *header = &layout->graph_header;
    wanted->is_bounded = header->collection == MSF_MATRIX_MARKET && wanted->column <= 2;
    /* KONECT counts the nodes of its own graph, and not the keys of one column. */
    const bool is_as_declared = role != MSF_COLUMN && (layout->graph == MSFREQ_GRAPH_BIPARTITE) ==
                                                          (header->graph == MSFREQ_GRAPH_BIPARTITE);
    wanted->declared_ids = wanted->is_bounded || (is_as_declared && wanted->column <= 2)
                               ? header->nodes[wanted->column - 1]
                               : 0;
    size_t numbers = 0, words = 0;
    for (size_t row = survey->first; row < survey->sample.length; row++) {
        const msf_number_kind kind =
            msf_classify_number(msf_survey_cell(survey, row, wanted->column));
        numbers += kind < MSF_NUMBER_MISSING;
        words += kind == MSF_NUMBER_TEXT;
    }
    /* An end of a link that has nothing but NULL is taken to be like the other end. */
    const size_t other_end =
        role == MSF_COLUMN ? 0 : layout->wanted[role == MSF_TO ? MSF_FROM : MSF_TO].column;
    wanted->has_numeric_ids =
        !reader->literal && layout->dialect.delimiter != MSF_DELIMITER_COUNTED &&
        (numbers > words || (words == 0 && other_end && msf_is_numeric(survey, other_end)));
    wanted->has_whole_ids =
        wanted->has_numeric_ids && !msf_any_cell(survey, wanted->column, msf_has_fraction);
    wanted->may_be_no_node = role == MSF_TO && wanted->has_whole_ids &&
                             !msf_any_cell(survey, wanted->column, is_other_negative_id) &&
                             !msf_any_cell(survey, layout->wanted[MSF_FROM].column, is_negative_id);
}

static void learn_totals(const msf_survey *survey, const msfreq_reader *reader, msf_layout *layout)
{
    const bool has_values = layout->format == MSFREQ_FORMAT_VALUES;
    const size_t column = layout->wanted[MSF_COLUMN].column;
    layout->skips_total_ids = !reader->keep_totals;
    layout->summed = has_values ? MSF_COLUMN : MSF_WEIGHT;
    if (!column || !layout->wanted[layout->summed].column || layout->wanted[MSF_WEIGHT].is_sign)
        return;
    layout->skips_total_ids = false;
    layout->may_have_totals = !reader->keep_totals && !layout->needs_every_row;
    if (!has_values) {
        layout->label_columns[0] = column;
        return;
    }
    /* The label is in the first other column, or in the first that holds text. */
    for (size_t other = 1, count = 0; other <= survey->width; other++) {
        const bool has_text = survey->columns[other - 1].texts && !msf_is_numeric(survey, other);
        if (other == column || (count && !has_text))
            continue;
        layout->label_columns[count++] = other;
        if (has_text)
            return;
    }
}

static void learn_header(const msf_survey *survey, const msfreq_reader *reader, msf_layout *layout)
{
    const msf_wanted *column = &layout->wanted[MSF_COLUMN];
    bool has_word = false;
    for (size_t i = 0; i < layout->header.width && !has_word; i++)
        has_word = msf_classify_number(layout->header.names[i]) == MSF_NUMBER_TEXT;
    /* In a list of words, a name that the user has vouched for is also a word like any other. */
    const bool heads_words = survey->width == 1 && !column->is_number && !column->has_numeric_ids;
    layout->header_is_doubtful =
        heads_words && !reader->header && !*reader->columns[MSF_COLUMN] && survey->first > 0 &&
        survey->header.start == survey->sample.rows[survey->first - 1].start;
    layout->header_may_recur = has_word && (!heads_words || layout->header_is_doubtful);
}

void msf_learn_traits(const msf_survey *survey, const msfreq_reader *reader, msf_layout *layout)
{
    size_t quoted_rows = 0;
    for (size_t row = survey->first; row < survey->sample.length; row++)
        quoted_rows += survey->sample.rows[row].has_quoted;
    layout->uses_quotes = quoted_rows > 1;
    for (size_t i = 0; i < MSF_MIN(survey->width, MSF_TYPED_COLUMNS); i++)
        layout->is_numeric[i] = msf_is_numeric(survey, i + 1);
    layout->needs_every_row = layout->format == MSFREQ_FORMAT_LAW || reader->reads_list;
    layout->has_attributes = !reader->literal &&
                             layout->dialect.delimiter == MSF_DELIMITER_BLANKS &&
                             msf_ends_in_attributes(&survey->sample) &&
                             (layout->format == MSFREQ_FORMAT_EDGES ||
                              (layout->format == MSFREQ_FORMAT_KEYS && !survey->has_header));
    learn_widths(survey, reader, layout);
    for (msf_role role = 0; role < MSF_ROLES; role++)
        if (layout->wanted[role].column)
            (layout->wanted[role].is_number ? learn_numbers : learn_ids)(survey, reader, layout,
                                                                         role);
    learn_totals(survey, reader, layout);
    learn_header(survey, reader, layout);
}
