#include "table.h"

#include "messages.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

void add_cell(table *self, const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    text = allocated(length < 0 ? nullptr : text);
    self->cells = allocated(realloc(self->cells, (self->length + 1) * sizeof *self->cells));
    self->cells[self->length++] = visible_text(text, (size_t)length);
    free(text);
}

void add_column(table *self, const char *heading)
{
    const bool left = heading[0] == '<';
    self->left_aligned |= (uint64_t)left << self->columns++;
    add_cell(self, "%s", heading + left);
}

void add_number(table *self, double value, int digits)
{
    if (isnan(value))
        add_cell(self, "-");
    else if (isinf(value))
        add_cell(self, value > 0 ? "∞" : "-∞");
    else
        add_cell(self, "%.*g", digits, value);
}

void add_decimal(table *self, double value, int decimals)
{
    if (fabs(value) < pow(10, 15 - 2.5 * decimals))
        add_cell(self, "%.*f", decimals,
                 fabs(value) < pow(10, -decimals) / 2 ? 0 : value); /* no -0 */
    else
        add_number(self, value, 3);
}

void finish_row(table *self, const char *text)
{
    while (self->length % self->columns)
        add_cell(self, "%s", text);
}

/* In terminal columns. Cells are valid UTF-8. */
static int width_of(const char *text)
{
    int width = 0;
    for (utf8proc_int32_t character; *text; width += utf8proc_charwidth(character))
        text += utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &character);
    return width;
}

void print_table(const table *self, FILE *stream)
{
    int *widths = allocated(calloc(self->columns + 1, sizeof *widths));
    for (size_t i = 0; i < self->length; i++)
        if (width_of(self->cells[i]) > widths[i % self->columns])
            widths[i % self->columns] = width_of(self->cells[i]);
    int pending = 0; /* spaces are held back, so that no line ends in them */
    for (size_t i = 0; i < self->length; i++) {
        const size_t column = i % self->columns;
        const int padding = widths[column] - width_of(self->cells[i]);
        const bool left = self->left_aligned >> column & 1;
        pending += left ? 0 : padding;
        if (self->cells[i][0]) {
            fprintf(stream, "%*s%s", pending, "", self->cells[i]);
            pending = 0;
        }
        pending += 2 + (left ? padding : 0);
        if (column + 1 == self->columns) {
            fputc('\n', stream);
            pending = 0;
        }
    }
    free(widths);
}

void print_tsv(const table *self, FILE *stream)
{
    for (size_t i = 0; i < self->length; i++) {
        const size_t column = i % self->columns;
        const char *text = strcmp(self->cells[i], "-") == 0 ? "" : self->cells[i];
        const bool is_text = self->left_aligned >> column & 1;
        fprintf(stream, "%s%s%c", is_text && *text && strchr("=+-@\"", *text) ? "'" : "", text,
                column + 1 < self->columns ? '\t' : '\n');
    }
}

void release_table(table *self)
{
    for (size_t i = 0; i < self->length; i++)
        free(self->cells[i]);
    free(self->cells);
}

const char *grouped(uint64_t number, char *text)
{
    char digits[GROUPED_SIZE], *end = text;
    const int length = snprintf(digits, sizeof digits, "%" PRIu64, number);
    for (int i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            *end++ = ',';
        *end++ = digits[i];
    }
    *end = '\0';
    return text;
}
