/* Text for people, which grows as it is written. Start one as {}. */
#ifndef MSF_TEXT_H
#define MSF_TEXT_H

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

typedef struct msf_text {
    char *bytes; /* NULL until something is written; free it */
    size_t length, capacity;
    bool failed; /* memory ran out, so writers need check only once, at the end */
} msf_text;

/* As vsnprintf, but numbers keep their decimal point whatever locale the host chose. */
int msf_format(char *buffer, size_t size, const char *format, va_list arguments)
    __attribute__((format(printf, 3, 0)));

void msf_text_add(msf_text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Adds a user's bytes, with \xNN for a control character or a byte that is not UTF-8. */
void msf_text_add_visible(msf_text *text, const char *bytes, size_t length);

/* Adds a number as people read it: 1,234,567 if it is whole, or else to six digits. */
void msf_text_add_amount(msf_text *text, double amount);

/* What goes before item number `index` of `count` in a list such as "a, b and c". */
static inline const char *msf_list_separator(size_t index, size_t count)
{
    return index == 0 ? "" : index + 1 < count ? ", " : " and ";
}

#endif
