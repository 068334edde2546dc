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
            end = mempcpy(end, bytes + i, (size_t)width);
            i += (size_t)width;
        } else {
            end += sprintf(end, "\\x%02x", (unsigned char)bytes[i++]);
        }
    }
    *end = '\0';
    return text;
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

void check(msfreq_status status)
{
    if (status != MSFREQ_OK)
        die(EXIT_BAD_INPUT, "%s", msfreq_error_message(failure));
}

void check_usage(msfreq_status status)
{
    if (status != MSFREQ_OK)
        die(EXIT_BAD_USAGE, "%s", msfreq_error_message(failure));
}

void *allocated(void *pointer)
{
    if (!pointer) {
        fputs("msfreq: out of memory\n", stderr);
        exit(EXIT_BAD_INPUT);
    }
    return pointer;
}
