#include "input/detect/traits.h"

#include "base/memory.h"
#include "input/parse/ids.h"

#include <stdio.h>

/* Whether what follows the last column in use could be more of it: the rest of 1 234 or of Mary
 * Ann, or a list of neighbours. Ends that the user chose are taken at their word. */
static bool spills_over(const msf_survey *survey, const msf_layout *layout)
{
    const msf_wanted *last = layout->wanted;
    for (const msf_wanted *wanted = last; wanted < layout->wanted + MSF_ROLES; wanted++)
        last = wanted->column > last->column ? wanted : last;
    if (last->column > survey->width ||
        (!last->is_number &&
         (layout->format != MSFREQ_FORMAT_EDGES || *survey->reader->columns[MSF_TO])))
        return false;
    const bool is_numeric = last->is_number || survey->columns[last->column].is_numeric;
    for (size_t row = survey->first; row < survey->sample.length; row++) {
        const msf_slice next = msf_survey_cell(survey, row, last->column + 1);
        if (next.length && !strchr("{#", *next.text) && msf_is_number(next) == is_numeric)
            return true;
    }
    return false;
}

/* Rows of another width are errors, unless the sample shows that widths vary and no column can
 * have moved. */
static void learn_widths(const msf_survey *survey, msf_layout *layout)
{
    bool has_fewer = false, varies = false;
    for (size_t i = survey->first; i < survey->sample.length; i++) {
        has_fewer |= survey->sample.rows[i].width < survey->width;
        varies |= survey->sample.rows[i].width != survey->width;
    }
    const bool spills = varies && spills_over(survey, layout);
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

static void learn_numbers(const msf_survey *survey, msf_layout *layout, msf_role role)
{
    const msfreq_reader *reader = survey->reader;
    msf_wanted *wanted = &layout->wanted[role];
    const size_t column = wanted->column, end = column <= survey->width ? survey->sample.length : 0;
    const bool has_classes = layout->format == MSFREQ_FORMAT_CLASSES;
    const bool is_count =
        role == MSF_WEIGHT && (has_classes || layout->format == MSFREQ_FORMAT_HISTOGRAM);
    const bool is_value = role == MSF_COLUMN && !layout->needs_every_row;
    wanted->style = (msf_number_style){
        .decimal = reader->decimal,
        .has_plain = has_classes && !is_count,
        .trusts_point = role == MSF_TIME || reader->reads_list,
        .doubts_space = layout->dialect.delimiter == MSF_DELIMITER_NONE && !reader->delimiter,
        .unit = is_count ? 0 : reader->unit};
    for (size_t row = survey->first; row < end; row++)
        msf_learn_number_style(&wanted->style, msf_survey_cell(survey, row, column));
    if (!wanted->style.decimal && has_classes && msf_any_cell(survey, column, shows_decimal_point))
        wanted->style.decimal = '.';
    wanted->allows_reals = is_count || (is_value && reader->unit == 0);
    wanted->is_known_real = is_value ? reader->real : is_count && reader->reads_list;
    const bool may_be_real = wanted->allows_reals && survey->columns[column].some & MSF_HAS_SIGN;
    double value;
    for (size_t row = survey->first; row < end && may_be_real; row++)
        if (msf_parse_real(msf_survey_cell(survey, row, column), &wanted->style, &value) ==
            MSF_NUMBER_FRACTION)
            wanted->is_known_real |= !msf_names_a_total(survey->cells[column == 1].slice);
}

static void learn_ids(const msf_survey *survey, msf_layout *layout, msf_role role)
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
    /* An end of a link that has nothing but NULL is taken to be like the other end. */
    const msf_surveyed_column
        *own = &survey->columns[wanted->column],
        *other_end = &survey->columns[layout->wanted[role == MSF_TO ? MSF_FROM : MSF_TO].column];
    wanted->has_numeric_ids = !survey->reader->literal &&
                              layout->dialect.delimiter != MSF_DELIMITER_COUNTED &&
                              (own->numbers > own->texts || (!own->texts && other_end->is_numeric));
    wanted->has_whole_ids = wanted->has_numeric_ids && !(own->some & MSF_IS_FRACTION);
    wanted->may_be_no_node =
        role == MSF_TO && wanted->has_whole_ids && own->least >= -1 && other_end->least >= 0;
    if (survey->first_may_be_header && !survey->has_header && !header->collection) {
        const msf_slice cell = msf_survey_cell(survey, survey->first, wanted->column);
        layout->doubtful_keys[role == MSF_TO] = layout->doubtful_keys[1] =
            msf_key_number(msf_string_key(cell.text, cell.length));
        snprintf(layout->doubtful_row, sizeof layout->doubtful_row, "%.*s",
                 MSF_QUOTED(msf_row_text(&survey->sample.rows[survey->first])));
    }
}

static void learn_totals(const msf_survey *survey, msf_layout *layout)
{
    const bool has_values = layout->format == MSFREQ_FORMAT_VALUES;
    const size_t column = layout->wanted[MSF_COLUMN].column;
    layout->summed = has_values ? MSF_COLUMN : MSF_WEIGHT;
    if (!column || !layout->wanted[layout->summed].column || layout->wanted[MSF_WEIGHT].is_sign) {
        layout->skips_total_ids = !survey->reader->keep_totals;
        return;
    }
    layout->may_have_totals = !survey->reader->keep_totals && !layout->needs_every_row;
    if (!has_values) {
        layout->label_columns[0] = column;
        return;
    }
    /* The label is in the first other column, or in the first that holds text. */
    for (size_t other = 1, count = 0; other <= survey->width; other++) {
        const bool has_text = survey->columns[other].texts && !survey->columns[other].is_numeric;
        if (other == column || (count && !has_text))
            continue;
        layout->label_columns[count++] = other;
        if (has_text)
            return;
    }
}

static void learn_header(const msf_survey *survey, msf_layout *layout)
{
    const msf_wanted *column = &layout->wanted[MSF_COLUMN];
    const unsigned shape = msf_shape_of(msf_row_text(&survey->header));
    /* In a list of words, a name that the user has vouched for is also a word like any other. */
    const bool heads_words = survey->width == 1 && !column->is_number && !column->has_numeric_ids;
    layout->header_is_doubtful =
        heads_words && !survey->reader->header && !*survey->reader->columns[MSF_COLUMN] &&
        survey->first > 0 && survey->header.start == survey->sample.rows[survey->first - 1].start;
    layout->header_may_recur = shape & (MSF_HAS_LETTER | MSF_HAS_NON_ASCII) &&
                               (!heads_words || layout->header_is_doubtful);
}

void msf_learn_traits(const msf_survey *survey, msf_layout *layout)
{
    layout->uses_quotes = survey->sample.quoted_rows > 1U + survey->header.has_quoted;
    for (size_t i = 0; i < MSF_MIN(survey->width, MSF_TYPED_COLUMNS); i++)
        layout->is_numeric[i] = survey->columns[i + 1].is_numeric;
    layout->needs_every_row = layout->format == MSFREQ_FORMAT_LAW || survey->reader->reads_list;
    layout->has_attributes = !survey->reader->literal &&
                             layout->dialect.delimiter == MSF_DELIMITER_BLANKS &&
                             survey->sample.has_attributes &&
                             (layout->format == MSFREQ_FORMAT_EDGES ||
                              (layout->format == MSFREQ_FORMAT_KEYS && !survey->has_header));
    learn_widths(survey, layout);
    for (msf_role role = 0; role < MSF_ROLES; role++)
        if (layout->wanted[role].column)
            (layout->wanted[role].is_number ? learn_numbers : learn_ids)(survey, layout, role);
    learn_totals(survey, layout);
    learn_header(survey, layout);
}
