#include "input/parse/ids.h"

#include "base/memory.h"
#include "input/parse/names.h"

static bool is_whole_real(msf_slice text, uint64_t *value)
{
    const bool has_exponent = text.length > 4 && text.text[text.length - 3] == '+';
    size_t point = text.length;
    while (point && text.text[point - 1] == '0')
        point--;
    if (has_exponent)
        return msf_parse_number(text, &(msf_number_style){.decimal = '.'}, value) ==
               MSF_NUMBER_WHOLE;
    if (point < 2 || point == text.length)
        return false;
    const char mark = text.text[point - 1];
    return (mark == '.' || (mark == ',' && text.length - point < 3)) &&
           msf_parse_integer(text.text, point - 1, value);
}

/* A double holds 53 bits, and a spreadsheet writes six digits of an id that has twelve or more. */
static bool is_rounded(msf_slice text, uint64_t value)
{
    return value > UINT64_C(1) << 53 ||
           (value >= UINT64_C(100000000000) && text.length <= strlen("1.23457E+11") &&
            text.text[text.length - 4] == 'E');
}

/* Where a number is needed these are errors, and so only among ids could they pass unseen. */
static bool stands_for_no_id(msf_slice text)
{
    static const char *const spellings[] = {"-",       "--",        ".",      "?",
                                            "(null)",  "<null>",    "[null]", "nil",
                                            "missing", "undefined", "unknown"};
    for (size_t i = 0; i < MSF_LENGTH(spellings); i++)
        if (msf_spells(text, spellings[i]))
            return true;
    return msf_is_missing(text);
}

msf_id_kind msf_read_id(msf_slice text, const msf_layout *layout, msf_role role, msf_key *key,
                        msf_evidence *evidence)
{
    const msf_wanted *wanted = &layout->wanted[role];
    uint64_t value;
    if (msf_is_digit(*text.text)) {
        if (wanted->has_whole_ids && is_whole_real(text, &value)) {
            *key = msf_integer_key(value);
            evidence->respelled++;
            evidence->rounded += is_rounded(text, value);
        }
    } else if (msf_starts_as_number(text)) {
        const msf_slice size = {text.text + 1, text.length - 1};
        if (wanted->may_be_no_node &&
            (msf_spells(size, "1") || (is_whole_real(size, &value) && value == 1)))
            return MSF_ID_NO_NODE;
        evidence->negative++;
    } else if (stands_for_no_id(text) || (layout->skips_total_ids && msf_names_a_total(text))) {
        return MSF_ID_MISSING;
    } else {
        evidence->words[role]++;
    }
    return MSF_ID;
}
