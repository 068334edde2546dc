#include "base/text.h"

#include "base/memory.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <utf8proc.h>

int msf_format(char *buffer, size_t size, const char *format, va_list arguments)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    locale_t host = uselocale(plain);
    const int length = vsnprintf(buffer, size, format, arguments);
    uselocale(host);
    if (plain)
        freelocale(plain);
    return length;
}

void msf_text_add(msf_text *text, const char *format, ...)
{
    for (size_t needed = 64; !text->failed;) {
        text->failed = !msf_reserve(&text->bytes, &text->capacity, text->length + needed + 1, 1);
        if (text->failed)
            return;
        va_list arguments;
        va_start(arguments, format);
        needed = (size_t)msf_format(text->bytes + text->length, text->capacity - text->length,
                                    format, arguments);
        va_end(arguments);
        if (needed < text->capacity - text->length) {
            text->length += needed;
            return;
        }
    }
}

static bool is_control(utf8proc_int32_t character)
{
    const utf8proc_property_t *property = utf8proc_get_property(character);
    const bool reorders_text = property->bidi_class >= UTF8PROC_BIDI_CLASS_LRI ||
                               (character >= 0x202a && character <= 0x202e);
    return property->category == UTF8PROC_CATEGORY_CC || reorders_text || character == 0xfffe ||
           character == 0xffff;
}

void msf_text_add_visible(msf_text *text, const char *bytes, size_t length)
{
    text->failed |= !msf_reserve(&text->bytes, &text->capacity, text->length + 4 * length + 1, 1);
    if (text->failed)
        return;
    char *end = text->bytes + text->length;
    for (size_t i = 0; i < length;) {
        utf8proc_int32_t character;
        utf8proc_ssize_t width = utf8proc_iterate((const utf8proc_uint8_t *)bytes + i,
                                                  (utf8proc_ssize_t)(length - i), &character);
        if (width > 0 && !is_control(character))
            for (; width > 0; width--)
                *end++ = bytes[i++];
        else
            end += snprintf(end, 5, "\\x%02x", (unsigned char)bytes[i++]);
    }
    *end = '\0';
    text->length = (size_t)(end - text->bytes);
}

void msf_text_add_amount(msf_text *text, double amount)
{
    if (!(amount >= 1000 && amount < 1e15 && (amount == floor(amount) || amount >= 1e5))) {
        msf_text_add(text, "%.6g", amount);
        return;
    }
    amount = round(amount);
    msf_text_add_amount(text, floor(amount / 1000));
    msf_text_add(text, ",%03.0f", fmod(amount, 1000));
}
