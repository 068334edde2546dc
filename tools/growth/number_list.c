#include "growth/number_list.h"

#include "arguments.h"
#include "messages.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void append(number_list *list, double value)
{
    if ((list->length & (list->length - 1)) == 0)
        list->values =
            allocated(realloc(list->values, (2 * list->length + 1) * sizeof *list->values));
    list->values[list->length++] = value;
}

number_list list_argument(const char *option, const char *text)
{
    number_list list = {};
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

static int32_t take_numbers(void *list, const double *numbers, uint64_t length)
{
    for (uint64_t i = 0; i < length; i++)
        append(list, numbers[i]);
    return 0;
}

number_list read_number_list(const char *path)
{
    msfreq_reader *reader = allocated(msfreq_reader_new());
    msfreq_source *source = allocated(msfreq_source_new());
    check(strcmp(path, "-") == 0
              ? msfreq_source_add_descriptor(source, "stdin", STDIN_FILENO, failure)
              : msfreq_source_add_file(source, path, failure));
    number_list list = {};
    check(msfreq_reader_read_numbers(reader, source, take_numbers, &list, failure));
    msfreq_source_free(source);
    msfreq_reader_free(reader);
    if (list.length == 0)
        die(EXIT_BAD_INPUT, "%s: there are no numbers", path);
    return list;
}
