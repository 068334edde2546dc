/* Our values as JSON. Each function exits if memory runs out, and each takes over the references
 * that it is given. */
#ifndef JSON_VALUES_H
#define JSON_VALUES_H

#include <jansson.h>
#include <msfreq.h>

/* As json_pack. */
json_t *packed(const char *format, ...);

/* null unless it is finite. Every digit is kept, so it reads back exactly. */
json_t *json_number(double value);

json_t *json_whole(uint64_t value);

/* A user's text, with bytes that are not UTF-8 and control characters made visible. NULL is null.
 */
json_t *json_text(const char *text);

void put_member(json_t *object, const char *key, json_t *value);
void put_element(json_t *array, json_t *value);

/* To stdout. */
void print_json(json_t *document);

#endif
