#include "input/parse/class_label.h"

#include "base/memory.h"

#include <math.h>

enum {
    LONGEST_LABEL = 200
};

/* A label is one or two numbers, and the text before, between and after them. */
typedef struct label {
    size_t count;
    double numbers[2], scales[2];
    msf_slice texts[3];
} label;

static bool has_any(msf_slice text, const char *const *words)
{
    while (*words && !msf_contains(text, *words))
        words++;
    return *words;
}

#define HAS_ANY(text, ...) has_any(text, (const char *const[]){__VA_ARGS__, nullptr})

static size_t digits_at(msf_slice text, size_t start)
{
    size_t end = start;
    while (end < text.length && msf_is_digit(text.text[end]))
        end++;
    return end - start;
}

/* The length of the number that `text` starts with. In brackets, a comma parts the two edges. */
static size_t number_length(msf_slice text, bool in_brackets)
{
    size_t length = *text.text == '-';
    for (;; length++) {
        length += digits_at(text, length);
        const msf_slice rest = {text.text + length, text.length - length};
        const size_t digits = digits_at(rest, 1);
        if (msf_starts_with(rest, "e+") || msf_starts_with(rest, "e-"))
            return length + 2 + digits_at(rest, 2);
        if (msf_starts_with(rest, "\xc2\xa0") && digits_at(rest, 2) == 3)
            length++;
        else if (!digits || !(strchr(in_brackets ? "." : ".,'", *rest.text) ||
                              (*rest.text == ' ' && digits == 3)))
            return length;
    }
}

/* Takes a word such as the k of 10k, and returns what it multiplies by. */
static double take_scale(msf_slice *text)
{
    static const struct {
        const char *word;
        double scale;
    } scales[] = {{"k", 1e3}, {"thousand", 1e3}, {"million", 1e6}, {"billion", 1e9}, {"bn", 1e9}};
    const size_t start = text->length && *text->text == ' ';
    size_t end = start;
    while (end < text->length && msf_is_letter(text->text[end]))
        end++;
    const msf_slice word = {text->text + start, end - start};
    double scale = word.length == 1 && *word.text == 'M' ? 1e6 : 1;
    for (size_t i = 0; i < MSF_LENGTH(scales); i++)
        scale = msf_spells(word, scales[i].word) ? scales[i].scale : scale;
    if (scale > 1)
        *text = (msf_slice){text->text + end, text->length - end};
    return scale;
}

static bool split_label(msf_slice text, const msf_number_style *style, label *parts)
{
    const bool in_brackets = *text.text == '[' || *text.text == '(';
    for (parts->count = 0;; parts->count++) {
        size_t start = 0;
        while (start < text.length && !msf_is_digit(text.text[start]))
            start++;
        parts->texts[parts->count] = msf_trim((msf_slice){text.text, start});
        if (start == text.length || parts->count == 2)
            return start == text.length && parts->count > 0;
        /* Between two numbers a hyphen is a minus only after some other separator. */
        const bool is_negative = start && text.text[start - 1] == '-' &&
                                 (parts->count == 0 ? start == (size_t)1 + in_brackets
                                                    : HAS_ANY(parts->texts[1], ",", "to -"));
        start -= is_negative;
        const msf_slice rest = {text.text + start, text.length - start};
        const size_t length = number_length(rest, in_brackets);
        if (msf_parse_real((msf_slice){rest.text, length}, style, &parts->numbers[parts->count]) >
            MSF_NUMBER_FRACTION)
            return false;
        text = (msf_slice){rest.text + length, rest.length - length};
        parts->scales[parts->count] = take_scale(&text);
        parts->numbers[parts->count] *= parts->scales[parts->count];
    }
}

/* For a label with one number. Some other word beside it may be a unit, but several may be a bound
 * in another language, and "4-Jan" is what a spreadsheet makes of 1-4. */
static bool read_bound(const label *parts, double *lower, double *upper)
{
    const msf_slice before = parts->texts[0], after = parts->texts[1];
    if (HAS_ANY(before, "<", "\xe2\x89\xa4", "under", "less", "fewer", "below", "up to",
                "at most") ||
        HAS_ANY(after, "or less", "or fewer", "and under", "or under", "below"))
        *lower = *upper = -1;
    else if (HAS_ANY(before, ">=", "\xe2\x89\xa5", "at least", "from") || msf_spells(after, "-") ||
             HAS_ANY(after, "+", "more", "over", "above", "and up", "plus", "greater", "higher",
                     "inf"))
        *upper = INFINITY;
    else if (HAS_ANY(before, ">", "more", "over", "above", "greater")) {
        *lower = nextafter(*lower, INFINITY);
        *upper = INFINITY;
    } else
        return !HAS_ANY(before, "-", " ", "/") && !HAS_ANY(after, "-", " ", "/") &&
               (before.length == 0 || !msf_is_letter(*before.text));
    return true;
}

bool msf_parse_class_label(msf_slice text, const msf_number_style *style, double *lower,
                           double *upper)
{
    label parts;
    *upper = NAN;
    if (msf_parse_real(text, style, lower) <= MSF_NUMBER_FRACTION)
        return isfinite(*lower);
    if (text.length - 1 >= LONGEST_LABEL || !split_label(text, style, &parts))
        return false;
    *lower = parts.numbers[0];
    if (parts.count == 1)
        return isfinite(*lower) && read_bound(&parts, lower, upper);
    *upper = parts.numbers[1];
    /* In "1-5 million" the word may apply to both edges. */
    const bool is_scale_unclear = parts.scales[0] == 1 && parts.scales[1] > 1 && *lower > 0 &&
                                  *lower * parts.scales[1] < *upper;
    return isfinite(*lower) && *lower <= *upper && !is_scale_unclear &&
           HAS_ANY(parts.texts[1], "-", "\xe2\x80\x93", "\xe2\x80\x94", "to", "..", ",", ";", "<",
                   "under", "less", "and", "bis", "~");
}
