#include "arguments.h"

#include "messages.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdckdint.h>
#include <stdlib.h>
#include <string.h>

static bool is_decimal(const char *text)
{
    return *text && !text[strspn(text, "0123456789.eE+-")];
}

static bool parse_whole(const char *text, uint64_t *value)
{
    if (!is_decimal(text) || !isdigit((unsigned char)*text))
        return false;
    char *end;
    errno = 0;
    *value = strtoull(text, &end, 10);
    if (!*end)
        return errno == 0;
    /* A double would round the last digits, so they are gathered as a whole number, and then
     * scaled. */
    const char *point = *end == '.' ? end++ : nullptr;
    for (; point && isdigit((unsigned char)*end); end++)
        if (ckd_mul(value, *value, 10) || ckd_add(value, *value, *end - '0'))
            return false;
    const long decimals = point ? end - point - 1 : 0;
    long power = (*end == 'e' || *end == 'E') && end[1] ? strtol(end + 1, &end, 10) : 0;
    if (*end || errno || labs(power) > 100)
        return false;
    for (power -= decimals; power < 0 && *value % 10 == 0; power++)
        *value /= 10;
    for (; power > 0; power--)
        if (ckd_mul(value, *value, 10))
            return false;
    return power == 0;
}

uint64_t whole_argument(const char *option, const char *text, uint64_t most)
{
    uint64_t value;
    if (!parse_whole(text, &value))
        die(EXIT_BAD_USAGE, "%s takes a whole number from 0 up, not '%s'", option, text);
    if (value > most)
        die(EXIT_BAD_USAGE, "%s is at most %" PRIu64 ", not %s", option, most, text);
    return value;
}

int64_t signed_argument(const char *option, const char *text)
{
    uint64_t size;
    if (!parse_whole(text + (*text == '-' || *text == '+'), &size) || size > INT64_MAX)
        die(EXIT_BAD_USAGE, "%s takes a whole number, not '%s'", option, text);
    return *text == '-' ? -(int64_t)size : (int64_t)size;
}

double real_argument(const char *option, const char *text)
{
    char *end;
    double value = strtod(text, &end);
    if (!is_decimal(text) || *end || !isfinite(value))
        die(EXIT_BAD_USAGE, "%s takes a number, not '%s'", option, text);
    return value;
}

uint64_t size_argument(const char *option, const char *text)
{
    static const char prefixes[] = "KMGT";
    char *end;
    double bytes = strtod(text, &end);
    const char *prefix = *end ? strchr(prefixes, toupper((unsigned char)*end)) : nullptr;
    if (prefix) {
        bytes = ldexp(bytes, 10 * (int)(prefix - prefixes + 1));
        end += end[1] == 'i' ? 2 : 1;
    }
    if (!isdigit((unsigned char)*text) || (*end && strcasecmp(end, "B") != 0) || bytes >= 0x1p64)
        die(EXIT_BAD_USAGE, "%s takes a size such as 500M or 4G, not '%s'", option, text);
    return (uint64_t)ceil(bytes);
}

int choice_argument(const char *option, const char *text, const char *choices)
{
    const char *choice = choices;
    for (int position = 0; *choice; position++) {
        size_t length = strcspn(choice, "|");
        if (length == strlen(text) && strncmp(choice, text, length) == 0)
            return position;
        choice += length + (choice[length] == '|');
    }
    die(EXIT_BAD_USAGE, "%s takes %s, not '%s'", option, choices, text);
}
