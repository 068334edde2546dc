#include "messages.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

msfreq_error *failure;

static bool is_control(utf8proc_int32_t character)
{
    const utf8proc_property_t *property = utf8proc_get_property(character);
    bool reorders_text = property->bidi_class >= UTF8PROC_BIDI_CLASS_LRI ||
                         (character >= 0x202a && character <= 0x202e);
    return property->category == UTF8PROC_CATEGORY_CC || reorders_text || character == 0xfffe ||
           character == 0xffff;
}

char *visible_text(const char *bytes, size_t length)
{
    char *text = allocated(malloc(4 * length + 1)), *end = text;
    for (size_t i = 0; i < length;) {
        utf8proc_int32_t character;
        utf8proc_ssize_t width = utf8proc_iterate((const utf8proc_uint8_t *)bytes + i,
                                                  (utf8proc_ssize_t)(length - i), &character);
        if (width > 0 && !is_control(character)) {
            memcpy(end, bytes + i, (size_t)width);
            end += width;
            i += (size_t)width;
        } else {
            end += sprintf(end, "\\x%02x", (unsigned char)bytes[i++]);
        }
    }
    *end = '\0';
    return text;
}

static bool all_digits(const char *text, size_t length)
{
    while (length && text[length - 1] >= '0' && text[length - 1] <= '9')
        length--;
    return length == 0;
}

void write_key(FILE *stream, const char *key, size_t length)
{
    bool is_number = length > 1 && *key == '-' && all_digits(key + 1, length - 1);
    if (length && *key && strchr("=+-@\"", *key) && !is_number) {
        fprintf(stream, "\\x%02x", *key++);
        length--;
    }
    char *text = visible_text(key, length);
    fputs(text, stream);
    free(text);
}

__attribute__((format(printf, 1, 0))) static void print_note(const char *format, va_list arguments)
{
    char message[8192];
    vsnprintf(message, sizeof message, format, arguments);
    char *text = visible_text(message, strlen(message));
    fprintf(stderr, "msfreq: %s\n", text);
    free(text);
}

void note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_note(format, arguments);
    va_end(arguments);
}

void die(int exit_status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_note(format, arguments);
    va_end(arguments);
    exit(exit_status);
}

/* Writes the flag for a setting such as "drop_loops" or "format=edges". */
static void put_flag(FILE *stream, const char *setting, size_t length)
{
    /* Any other flag is spelled as its setting is, with hyphens for underscores. */
    static const struct {
        const char *setting, *flag;
    } renamed[] = {
        {"header=present", "--header"},
        {"header=absent", "--no-header"},
        {"header", "--header or --no-header"},
    };
    for (size_t i = 0; i < sizeof renamed / sizeof *renamed; i++)
        if (strlen(renamed[i].setting) == length &&
            memcmp(renamed[i].setting, setting, length) == 0) {
            fputs(renamed[i].flag, stream);
            return;
        }
    const size_t name_length = strcspn(setting, "=`");
    fputs("--", stream);
    for (size_t i = 0; i < length; i++)
        fputc(i == name_length                       ? ' '
              : i < name_length && setting[i] == '_' ? '-'
                                                     : setting[i],
              stream);
}

/* The length of the `setting` or `setting=value` that `text` starts with, or 0. */
static size_t setting_length(const char *text)
{
    if (*text != '`')
        return 0;
    const size_t name_end = 1 + strspn(text + 1, "abcdefghijklmnopqrstuvwxyz_");
    const size_t end = text[name_end] == '=' ? name_end + strcspn(text + name_end, "` ") : name_end;
    return name_end > 1 && text[end] == '`' ? end + 1 : 0;
}

/* The length of the quoted text that `text` starts with, or 0. An apostrophe within a word does not
 * close the quote. */
static size_t quoted_length(const char *text)
{
    for (size_t i = 1; *text == '\'' && text[i]; i++)
        if (text[i] == '\'' && strchr(" ,;:.)", text[i + 1]))
            return i + 1;
    return 0;
}

/* The first `kept` bytes are the user's. */
static char *translate(const char *text, size_t kept)
{
    char *copy = nullptr;
    size_t size;
    FILE *stream = allocated(open_memstream(&copy, &size));
    for (size_t i = 0, length; text[i]; i += length) {
        const bool starts_word = i == 0 || text[i - 1] == ' ' || text[i - 1] == '(';
        length = i < kept ? kept : starts_word ? quoted_length(text + i) : 0;
        const size_t setting = length ? 0 : setting_length(text + i);
        length += setting;
        if (setting)
            put_flag(stream, text + i + 1, length - 2);
        else
            fwrite(text + i, 1, length += length == 0, stream);
    }
    fclose(stream);
    return allocated(copy);
}

char *with_flags(const char *text)
{
    return translate(text, 0);
}

const char *failure_message(void)
{
    static char *last;
    const char *message = msfreq_error_message(failure), *file = msfreq_error_file(failure);
    free(last);
    last = translate(message, strncmp(message, file, strlen(file)) == 0 ? strlen(file) : 0);
    return last;
}

void check(msfreq_status status)
{
    if (status != MSFREQ_OK)
        die(EXIT_BAD_INPUT, "%s", failure_message());
}

void check_usage(msfreq_status status)
{
    if (status != MSFREQ_OK)
        die(EXIT_BAD_USAGE, "%s", failure_message());
}

void *allocated(void *pointer)
{
    if (!pointer) {
        fputs("msfreq: out of memory\n", stderr);
        exit(EXIT_BAD_INPUT);
    }
    return pointer;
}
