#include "growth/number_list.h"

#include "arguments.h"
#include "messages.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_LINE = 4096
};

static void append(number_list *list, double value)
{
    if ((list->length & (list->length - 1)) == 0)
        list->values =
            allocated(reallocarray(list->values, 2 * list->length + 1, sizeof *list->values));
    list->values[list->length++] = value;
}

number_list list_argument(const char *option, const char *text)
{
    number_list list = {0};
    char *copy = allocated(strdup(text)), *rest = copy;
    for (const char *word; (word = strsep(&rest, ","));)
        append(&list, real_argument(option, word + strspn(word, " ")));
    free(copy);
    return list;
}

uint64_t *items_argument(const char *option, const char *text, size_t *count)
{
    uint64_t *items = allocated(calloc(strlen(text) + 1, sizeof *items));
    *count = 0;
    char *copy = allocated(strdup(text)), *rest = copy;
    for (const char *word; (word = strsep(&rest, ","));)
        items[(*count)++] = whole_argument(option, word + strspn(word, " "), UINT64_MAX);
    free(copy);
    return items;
}

typedef struct list_file {
    const char *path;
    size_t line, width;
    bool has_heading, has_comma, has_point;
    number_list list;
} list_file;

/* Returns how many numbers the line holds, or 0 if it is not one or two of them. */
static size_t split_numbers(char *line, double *numbers)
{
    size_t count = 0;
    for (char *word, *end; (word = strtok_r(line, " \t,;\"", &line)); count++) {
        const double number = strtod(word, &end);
        if (count == 2 || *end || !isfinite(number))
            return 0;
        numbers[count] = number;
    }
    return count;
}

static void take_line(list_file *file, char *line)
{
    line[strcspn(line, "#")] = '\0';
    if (!line[strspn(line, " \t,;")])
        return;
    file->has_comma |= strchr(line, ',') != NULL;
    file->has_point |= strchr(line, '.') != NULL;
    const bool has_digit_first = strchr("0123456789+-.", line[strspn(line, " \t\"")]);
    double numbers[2];
    const size_t width = split_numbers(line, numbers);
    if (!width && !has_digit_first && !file->list.length && !file->has_heading) {
        file->has_heading = true;
        file->width = file->has_comma ? 2 : 0;
        file->has_point |= file->has_comma; /* the heading shows what a comma is for */
        return;
    }
    if (!width || (file->width && width != file->width))
        die(EXIT_BAD_INPUT,
            "%s:%zu: every line must hold one number, or every line its position and a number; "
            "the decimal mark is a point",
            file->path, file->line);
    if (width == 2 && numbers[0] != (double)(file->list.length + 1))
        die(EXIT_BAD_INPUT, "%s:%zu: the first column must count up from 1, but has %g for %zu",
            file->path, file->line, numbers[0], file->list.length + 1);
    file->width = width;
    append(&file->list, numbers[width - 1]);
}

/* As fgets, but a line may also end in a lone CR. The end is not kept. */
static bool next_line(list_file *file, FILE *stream, char *line)
{
    size_t length = 0;
    int byte;
    file->line++;
    while ((byte = getc(stream)) != EOF && byte != '\n' && byte != '\r') {
        if (byte == 0 || length + 1 == LONGEST_LINE)
            die(EXIT_BAD_INPUT, "%s:%zu: this is not a short line of text", file->path, file->line);
        line[length++] = (char)byte;
    }
    if (byte == '\r' && (byte = getc(stream)) != '\n')
        ungetc(byte, stream);
    line[length] = '\0';
    return byte != EOF || length > 0;
}

number_list read_number_list(const char *path)
{
    FILE *stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "r");
    if (!stream)
        die(EXIT_BAD_INPUT, "%s: %s", path, strerror(errno));
    list_file file = {.path = path};
    for (char line[LONGEST_LINE]; next_line(&file, stream, line);)
        take_line(&file, file.line == 1 && strncmp(line, "\xef\xbb\xbf", 3) == 0 ? line + 3 : line);
    if (ferror(stream))
        die(EXIT_BAD_INPUT, "%s: %s", path, strerror(errno));
    fclose(stream);
    if (file.list.length == 0)
        die(EXIT_BAD_INPUT, "%s: there are no numbers", path);
    if (file.has_comma && !file.has_point)
        die(EXIT_BAD_INPUT,
            "%s: its commas may part columns or mark decimals; add a heading such as "
            "'degree,rate', or write decimals with a point",
            path);
    return file.list;
}
