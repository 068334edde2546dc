#include "input/detect/class_columns.h"

#include "input/detect/columns.h"
#include "input/parse/class_label.h"

#include <math.h>

bool msf_holds_classes(const msf_survey *survey, size_t column)
{
    bool has_range = false;
    for (size_t row = survey->first; row < survey->sample.length && survey->columns[column].texts;
         row++) {
        const msf_slice cell = msf_survey_cell(survey, row, column);
        double lower, upper;
        if (msf_parse_class_label(cell, &(msf_number_style){.decimal = '.'}, &lower, &upper))
            has_range |= !isnan(upper);
        else if (!msf_names_a_total(cell))
            return false;
    }
    return has_range;
}

/* Whether a column and the next hold ranges that follow one another, upwards or downwards. */
static bool holds_edges(const msf_survey *survey, size_t column)
{
    const msf_number_style style = {.decimal = '.'};
    double lower, upper, last_lower = NAN, last_upper = NAN;
    size_t ranges = 0;
    for (size_t row = survey->first; row < survey->sample.length; row++) {
        const msf_field *cells = msf_survey_cells(survey, row) + column - 1;
        if (msf_parse_real(cells[0].slice, &style, &lower) > MSF_NUMBER_FRACTION ||
            msf_parse_real(cells[1].slice, &style, &upper) > MSF_NUMBER_FRACTION)
            continue;
        if (upper < lower || (lower < last_upper && upper > last_lower))
            return false;
        last_lower = lower;
        last_upper = upper;
        ranges++;
    }
    return ranges > 0;
}

const char *msf_choose_classes(const msf_survey *survey, msf_wanted *wanted)
{
    const msf_columns data = msf_data_columns(survey, 2);
    size_t *label = &wanted[MSF_COLUMN].column, *upper = &wanted[MSF_TO].column,
           *count = &wanted[MSF_WEIGHT].column;
    *label += wanted[MSF_FROM].column;
    wanted[MSF_FROM].column = 0;
    size_t numeric = 0, only_numeric = 0;
    const bool is_open = !*label;
    for (size_t column = data.first; column <= data.last; column++) {
        const msf_slice name = survey->columns[column].name;
        if (!*label && (msf_holds_classes(survey, column) || msf_spells(name, "lower") ||
                        msf_spells(name, "min")))
            *label = column;
        else if (is_open && !*upper && (msf_spells(name, "upper") || msf_spells(name, "max")))
            *upper = column;
        else if (column != *label && column != *upper && survey->columns[column].is_numeric)
            only_numeric = numeric++ ? 0 : column;
    }
    if (*label && !*count)
        *count = only_numeric;
    if (!*upper && data.last >= data.first + 2 && (!*label || *label == data.first) &&
        *count != data.first + 1 && holds_edges(survey, data.first)) {
        *label = data.first;
        *upper = data.first + 1;
    }
    if (*upper && !*count && data.last == data.first + 2 && *label == data.first &&
        *upper == data.first + 1)
        *count = data.last;
    msf_choose_pair(survey, label, MSF_NAME_DEGREE, count, MSF_NAME_COUNT,
                    data.last <= data.first + 1);
    wanted[MSF_TO].is_number = true;
    if (*label && *count)
        return nullptr;
    return "choose the classes or their lower edges with `column`, any upper edges with `to`, and "
           "the counts with `weight`";
}
