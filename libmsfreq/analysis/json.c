#include "analysis/json.h"

#include "base/text.h"

#include <inttypes.h>
#include <math.h>

json_t *msf_json_number(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *msf_json_whole(uint64_t value)
{
    /* Jansson's integers are signed, as are those of most programs that will read this. */
    return value > INT64_MAX ? json_real((double)value) : json_integer((json_int_t)value);
}

json_t *msf_json_seed(uint64_t seed)
{
    return seed > INT64_MAX ? json_sprintf("%" PRIu64, seed) : msf_json_whole(seed);
}

json_t *msf_json_key(bool real, uint64_t key)
{
    return real || key == MSF_NO_END ? msf_json_number(msf_key_value(real, key))
                                     : msf_json_whole(key);
}

json_t *msf_json_count(const msf_kind *kind, uint64_t count)
{
    return kind->fractional ? json_real((double)count * kind->count_unit) : msf_json_whole(count);
}

json_t *msf_json_text(const char *text)
{
    if (!text)
        return json_null();
    msf_text visible = {};
    msf_text_add_visible(&visible, text, strlen(text));
    json_t *value = visible.failed ? nullptr : json_string(visible.bytes);
    free(visible.bytes);
    return value;
}

json_t *msf_json_numbers(const double *values, size_t length)
{
    json_t *array = json_array();
    for (size_t i = 0; i < length; i++)
        msf_json_append(&array, msf_json_number(values[i]));
    return array;
}

static void drop_if(bool failed, json_t **container)
{
    if (failed) {
        json_decref(*container);
        *container = nullptr;
    }
}

void msf_json_put(json_t **object, const char *key, json_t *value)
{
    drop_if(json_object_set_new(*object, key, value) != 0, object);
}

void msf_json_append(json_t **array, json_t *value)
{
    drop_if(json_array_append_new(*array, value) != 0, array);
}

json_t *msf_json_dataset(const msfreq_dataset *dataset, const char *name)
{
    const msf_table table = dataset->table;
    const msf_kind *kind = table.kind;
    json_t *object = json_object();
    msf_json_put(&object, "items", msf_json_count(kind, dataset->items));
    msf_json_put(&object, "size",
                 msf_kind_is_plain(kind) ? msf_json_whole(dataset->size)
                 : kind->classes ? json_null()
                                 : msf_json_number(msf_table_size(table) * kind->count_unit));
    msf_json_put(&object, "max_degree",
                 msf_json_key(kind->real, table.rows ? table.degrees[table.rows - 1] : 0));
    msf_json_put(&object, "zeros", msf_json_count(kind, dataset->zeros));
    msf_json_put(&object, "distinct_degrees", msf_json_whole(table.rows));
    msf_json_put(&object, "real", json_boolean(kind->real));
    msf_json_put(&object, "classes", msf_json_whole(table.rows - msf_table_exact(table).rows));
    msf_json_put(&object, "fractional", json_boolean(kind->fractional));
    msf_json_put(&object, "unit", json_real(kind->unit));
    if (name)
        msf_json_put(&object, "name", msf_json_text(name));
    return object;
}

static bool is_called(const json_t *element, const char *key, const char *name, size_t length)
{
    const json_t *text = json_object_get(element, key);
    return json_is_string(text) && json_string_length(text) == length &&
           memcmp(json_string_value(text), name, length) == 0;
}

static json_t *find_member(const json_t *container, const char *name, size_t length)
{
    if (!json_is_array(container))
        return json_object_getn(container, name, length);
    if (length && strspn(name, "0123456789") == length)
        return json_array_get(container, strtoull(name, nullptr, 10));
    for (size_t i = 0; i < json_array_size(container); i++) {
        json_t *element = json_array_get(container, i);
        if (is_called(element, "model", name, length) || is_called(element, "name", name, length))
            return element;
    }
    return nullptr;
}

json_t *msf_json_find(const json_t *document, const char *path)
{
    const size_t length = strcspn(path, "/");
    json_t *member = find_member(document, path, length);
    return member && path[length] ? msf_json_find(member, path + length + 1) : member;
}
