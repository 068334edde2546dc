#include "number_rows.h"

enum {
    ROWS_AT_ONCE = 2048,
    ROW_BYTES = 3 * 21
};

/* Writes backwards from `end`. */
static char *put_number(char *end, uint64_t number, char after)
{
    *--end = after;
    for (; number >= 100; number /= 100) {
        const unsigned pair = (unsigned)(number % 100);
        *--end = (char)('0' + pair % 10);
        *--end = (char)('0' + pair / 10);
    }
    do
        *--end = (char)('0' + number % 10);
    while (number /= 10);
    return end;
}

bool write_number_rows(FILE *stream, const uint64_t *const *columns, size_t width, uint64_t length)
{
    char text[ROWS_AT_ONCE * ROW_BYTES];
    for (uint64_t first = 0; first < length; first += ROWS_AT_ONCE) {
        char *start = text + sizeof text;
        for (uint64_t i = length - first < ROWS_AT_ONCE ? length : first + ROWS_AT_ONCE;
             i-- > first;)
            for (size_t k = width; k-- > 0;)
                start = put_number(start, columns[k][i], k + 1 < width ? '\t' : '\n');
        if (fwrite(start, (size_t)(text + sizeof text - start), 1, stream) != 1)
            return false;
    }
    return true;
}
