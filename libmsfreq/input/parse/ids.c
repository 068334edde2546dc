#include "input/parse/ids.h"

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
    return point > 1 && point < text.length && text.text[point - 1] == '.' &&
           msf_parse_integer(text.text, point - 1, value);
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
        }
    } else if (text.length > 1 && *text.text == '-' && msf_is_digit(text.text[1])) {
        const msf_slice size = {text.text + 1, text.length - 1};
        if (wanted->may_be_no_node &&
            (msf_spells(size, "1") || (is_whole_real(size, &value) && value == 1)))
            return MSF_ID_NO_NODE;
        evidence->negative++;
    } else if (msf_is_missing(text) || (layout->skips_total_ids && msf_names_a_total(text))) {
        return MSF_ID_MISSING;
    } else {
        evidence->words[role]++;
    }
    return MSF_ID;
}
