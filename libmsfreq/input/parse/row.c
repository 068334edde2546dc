#include "input/parse/row.h"

#include "input/parse/class_label.h"
#include "input/parse/ids.h"
#include "input/parse/names.h"
#include "input/parse/times.h"

#include <inttypes.h>
#include <math.h>

msfreq_status msf_refuse_number(msf_slice text, const msf_layout *layout, msf_role role,
                                msfreq_error *error)
{
    const msf_wanted *wanted = &layout->wanted[role];
    const bool may_be_real = wanted->allows_reals && role == MSF_COLUMN && !wanted->is_known_real;
    uint64_t value;
    const msf_number_kind kind = msf_parse_number(text, &wanted->style, &value);
    const char *cause = "is not a number";
    if (wanted->is_sign)
        cause = "is neither +1 nor -1, as the changes of a dynamic network must be";
    else if (kind == MSF_NUMBER_NEGATIVE)
        cause = may_be_real
                    ? "is negative, which no degree can be; give `real` if these are measurements"
                    : "is negative, which no degree, count or weight can be";
    else if (kind == MSF_NUMBER_TOO_LARGE)
        cause = may_be_real ? "does not fit in 64 bits; give `real` if these are measurements"
                            : "does not fit in 64 bits";
    else if (kind == MSF_NUMBER_FRACTION)
        cause = role == MSF_WEIGHT ? "is not a whole number; give a `unit` to round weights to, or "
                                     "`format=values` if each row is an item of its own"
                                   : "is not a whole number";
    else if (kind == MSF_NUMBER_AMBIGUOUS)
        cause =
            wanted->style.doubts_space && memchr(text.text, ' ', text.length)
                ? "may be two columns; give `delimiter=none` if it is one number"
                : "may have a decimal mark or a thousands mark; give `decimal=.` or `decimal=,`";
    else if (kind == MSF_NUMBER_MISSING)
        cause = layout->needs_every_row
                    ? "is a missing value, which would move every later row to another place"
                    : "is a missing count, and the class would pass for an empty one; write 0 if "
                      "it is empty";
    return MSF_FAIL(error,
                    kind == MSF_NUMBER_AMBIGUOUS   ? MSFREQ_ERROR_AMBIGUOUS
                    : kind == MSF_NUMBER_TOO_LARGE ? MSFREQ_ERROR_OVERFLOW
                                                   : MSFREQ_ERROR_PARSE,
                    "'%.*s' in column %zu %s", MSF_QUOTED(text), wanted->column, cause);
}

/* A number goes to both the integers and the reals, since a later row may have the first fraction.
 */
static msfreq_status read_number(const msf_layout *layout, msf_role role, msf_slice text,
                                 msf_row_buffer *buffer, msf_row_outcome *outcome,
                                 msfreq_error *error)
{
    const msf_wanted *wanted = &layout->wanted[role];
    uint64_t *integer = &buffer->integers[role][buffer->batch.rows];
    double *real = &buffer->reals[role][buffer->batch.rows];
    msf_number_kind kind = msf_read_number(text, &wanted->style, integer);
    if (kind == MSF_NUMBER_WHOLE && (!wanted->is_sign || *integer == 1)) {
        *real = (double)*integer;
        return MSFREQ_OK;
    }
    if (kind == MSF_NUMBER_MISSING && !layout->needs_every_row &&
        layout->format != MSFREQ_FORMAT_CLASSES) {
        outcome->skip = MSFREQ_SKIP_MISSING;
        return MSFREQ_OK;
    }
    kind = msf_parse_real(text, &wanted->style, real);
    if (wanted->is_sign && kind == MSF_NUMBER_NEGATIVE && *real == -1) {
        *integer = MSF_REMOVAL;
        return MSFREQ_OK;
    }
    const bool is_count = role == MSF_WEIGHT && !layout->needs_every_row;
    if (!wanted->allows_reals || kind > MSF_NUMBER_FRACTION || !isfinite(*real) ||
        (is_count && (kind != MSF_NUMBER_FRACTION || *real < 0)))
        return msf_refuse_number(text, layout, role, error);
    buffer->batch.reals[role] = buffer->reals[role];
    if (role == MSF_COLUMN && kind == MSF_NUMBER_FRACTION)
        buffer->batch.evidence.fractions++;
    else if (role == MSF_COLUMN && !wanted->is_known_real)
        outcome->unwhole = text;
    return MSFREQ_OK;
}

static msfreq_status read_time(const msf_wanted *wanted, const msf_field *field, uint64_t *rank,
                               int *skip, msfreq_error *error)
{
    const msf_slice clock = wanted->has_clock ? field[1].slice : (msf_slice){};
    if (msf_read_time(field->slice, clock, wanted, rank))
        return MSFREQ_OK;
    *skip = MSFREQ_SKIP_MISSING;
    return msf_is_missing(field->slice) ? MSFREQ_OK
                                        : msf_refuse_time(field->slice, clock, wanted, error);
}

/* The lower edge goes to the reals of MSF_COLUMN, and the upper edge to those of MSF_TO. */
static msfreq_status read_class(const msf_layout *layout, const msf_field *fields,
                                msf_row_buffer *buffer, int *skip, msfreq_error *error)
{
    const msf_wanted *label = &layout->wanted[MSF_COLUMN], *end = &layout->wanted[MSF_TO];
    double *lower = &buffer->reals[MSF_COLUMN][buffer->batch.rows];
    double *upper = &buffer->reals[MSF_TO][buffer->batch.rows];
    const msf_slice text = fields[label->column - 1].slice;
    buffer->batch.reals[MSF_COLUMN] = buffer->reals[MSF_COLUMN];
    buffer->batch.reals[MSF_TO] = buffer->reals[MSF_TO];
    if (msf_is_missing(text))
        *skip = MSFREQ_SKIP_MISSING;
    else if (!msf_parse_class_label(text, &label->style, lower, upper))
        return MSF_FAIL(error, MSFREQ_ERROR_PARSE,
                        "'%.*s' in column %zu is not a class; write one as 5, 5-9, 5 to 9 or 500+, "
                        "and give `decimal` if a mark in it is unclear",
                        MSF_QUOTED(text), label->column);
    if (!end->column || *skip >= 0)
        return MSFREQ_OK;
    const msf_slice edge = fields[end->column - 1].slice;
    *upper = INFINITY;
    if (msf_is_missing(edge) || msf_spells(edge, "+") || msf_spells(edge, "-") ||
        msf_spells(edge, "inf") || msf_spells(edge, "infinity") ||
        msf_spells(edge, "\xe2\x88\x9e") ||
        msf_parse_real(edge, &end->style, upper) <= MSF_NUMBER_FRACTION)
        return MSFREQ_OK;
    return msf_refuse_number(edge, layout, MSF_TO, error);
}

static msfreq_status read_numbers(const msf_layout *layout, const msf_row *row,
                                  const msf_field *fields, msf_row_buffer *buffer,
                                  msf_row_outcome *outcome, msfreq_error *error)
{
    const bool has_classes = layout->format == MSFREQ_FORMAT_CLASSES;
    if (has_classes)
        MSF_TRY(read_class(layout, fields, buffer, &outcome->skip, error));
    for (msf_role role = 0; role < MSF_ROLES; role++) {
        const msf_wanted *wanted = &layout->wanted[role];
        uint64_t *integer = &buffer->integers[role][buffer->batch.rows];
        if (!wanted->column || !wanted->is_number || (has_classes && role != MSF_WEIGHT))
            continue;
        const msf_field *field = &fields[wanted->column - 1];
        if (role == MSF_TIME)
            MSF_TRY(read_time(wanted, field, integer, &outcome->skip, error));
        else if (wanted->is_optional && wanted->column > row->width)
            *integer = 1;
        else
            MSF_TRY(read_number(layout, role, field->slice, buffer, outcome, error));
    }
    return MSFREQ_OK;
}

static msfreq_status check_bounds(const msf_wanted *wanted, msf_slice text, msf_key key,
                                  msfreq_error *error)
{
    if (msf_is_within_bounds(wanted, key))
        return MSFREQ_OK;
    return MSF_FAIL(error, MSFREQ_ERROR_PARSE,
                    "'%.*s' in column %zu is not from 1 to %" PRIu64 ", as the Matrix Market size "
                    "line says it must be; mend that line, or the index",
                    MSF_QUOTED(text), wanted->column, wanted->declared_ids);
}

static msfreq_status read_keys(const msf_layout *layout, const msf_field *fields,
                               msf_row_buffer *buffer, int *skip, msfreq_error *error)
{
    const size_t place = buffer->batch.rows;
    msf_evidence evidence = buffer->batch.evidence;
    for (msf_role role = 0; role < MSF_ROLES && *skip < 0; role++) {
        const msf_wanted *wanted = &layout->wanted[role];
        if (!wanted->column || wanted->is_number)
            continue;
        const msf_slice text = fields[wanted->column - 1].slice;
        msf_key *key = &buffer->keys[role][place];
        *key = msf_string_key(text.text, text.length);
        msf_id_kind kind = MSF_ID;
        if (text.length == 0 && layout->dialect.delimiter != MSF_DELIMITER_COUNTED)
            *skip = MSFREQ_SKIP_MISSING;
        else if (wanted->has_numeric_ids && msf_key_kind(*key) != MSF_KEY_INTEGER)
            kind = msf_read_id(text, layout, role, key, &evidence);
        MSF_TRY(check_bounds(wanted, text, *key, error));
        if (kind != MSF_ID)
            *skip = kind == MSF_ID_MISSING ? MSF_HELD_MISSING : MSFREQ_SKIP_LONE_NODE;
    }
    if (*skip == MSFREQ_SKIP_LONE_NODE)
        buffer->lone_nodes[buffer->batch.lone_count++] = buffer->keys[MSF_FROM][place];
    if (*skip >= 0)
        return MSFREQ_OK;
    buffer->batch.evidence = evidence;
    /* This comes last, because a row that is held back must keep its text. */
    for (msf_role role = 0; role < MSF_ROLES; role++) {
        const msf_wanted *wanted = &layout->wanted[role];
        if (wanted->column && !wanted->is_number && fields[wanted->column - 1].escape) {
            const msf_field *field = &fields[wanted->column - 1];
            const msf_slice text = msf_unescape(field, (char *)field->slice.text);
            buffer->keys[role][place] = msf_string_key(text.text, text.length);
        }
    }
    return MSFREQ_OK;
}

static bool is_labelled_total(const msf_layout *layout, const msf_field *fields)
{
    for (size_t i = 0; i < 2 && layout->may_have_totals && layout->label_columns[i]; i++) {
        const msf_slice label = fields[layout->label_columns[i] - 1].slice;
        if (msf_may_name_a_total(label) && msf_names_a_total(label))
            return true;
    }
    return false;
}

msfreq_status msf_parse_row(const msf_layout *layout, const msf_row *row, const msf_field *fields,
                            msf_row_buffer *buffer, msf_row_outcome *outcome, msfreq_error *error)
{
    const bool is_total = is_labelled_total(layout, fields);
    /* In place of a degree or a class, the word cannot be the name of an item. */
    if (is_total &&
        (layout->format == MSFREQ_FORMAT_HISTOGRAM || layout->format == MSFREQ_FORMAT_CLASSES)) {
        outcome->skip = MSFREQ_SKIP_TOTAL;
        return MSFREQ_OK;
    }
    MSF_TRY(read_numbers(layout, row, fields, buffer, outcome, error));
    if (is_total && outcome->skip < 0) {
        outcome->skip = MSF_HELD_TOTAL;
        outcome->total = buffer->reals[layout->summed][buffer->batch.rows];
    }
    MSF_TRY(read_keys(layout, fields, buffer, &outcome->skip, error));
    buffer->batch.rows += outcome->skip < 0;
    return MSFREQ_OK;
}
