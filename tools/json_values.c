#include "json_values.h"

#include "messages.h"

#include <math.h>
#include <string.h>

json_t *packed(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_t *value = json_vpack_ex(nullptr, 0, format, arguments);
    va_end(arguments);
    return allocated(value);
}

json_t *json_number(double value)
{
    return allocated(isfinite(value) ? json_real(value) : json_null());
}

json_t *json_whole(uint64_t value)
{
    /* Jansson's integers are signed, as are those of most programs that will read this. */
    return value > INT64_MAX ? json_number((double)value) : packed("I", (json_int_t)value);
}

json_t *json_text(const char *text)
{
    if (!text)
        return json_null();
    char *visible = visible_text(text, strlen(text));
    json_t *value = packed("s", visible);
    free(visible);
    return value;
}

void put_member(json_t *object, const char *key, json_t *value)
{
    allocated(json_object_set_new(object, key, value) == 0 ? object : nullptr);
}

void put_element(json_t *array, json_t *value)
{
    allocated(json_array_append_new(array, value) == 0 ? array : nullptr);
}

void print_json(json_t *document)
{
    if (json_dumpf(document, stdout, JSON_INDENT(2)) != 0 && !ferror(stdout))
        allocated(nullptr);
    putchar('\n');
    json_decref(document);
}
