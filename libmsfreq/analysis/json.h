/* Our values as JSON.
 *
 * NULL stands for a value that memory ran out for. These functions and json_pack's "o" take over
 * the values that they are given and pass a NULL on, so a builder checks once, at the end. */
#ifndef MSF_JSON_H
#define MSF_JSON_H

#include "data/dataset.h"

#include <jansson.h>

/* null unless it is finite. Every digit is kept, so it reads back exactly. */
json_t *msf_json_number(double value);

json_t *msf_json_whole(uint64_t value);

/* A seed keeps its digits, as a string if it is too large for a JSON integer. */
json_t *msf_json_seed(uint64_t seed);

/* The value of a table's key; null for MSF_NO_END. */
json_t *msf_json_key(bool real, uint64_t key);

/* A stored count of items, which is a real number if the counts are fractional. */
json_t *msf_json_count(const msf_kind *kind, uint64_t count);

/* A user's text, with control characters and bytes that are not UTF-8 made visible. NULL is null.
 */
json_t *msf_json_text(const char *text);

json_t *msf_json_numbers(const double *values, size_t length);

/* On failure these release the object or array, and set it to NULL. */
void msf_json_put(json_t **object, const char *key, json_t *value);
void msf_json_append(json_t **array, json_t *value);

/* The totals and the traits of a dataset, with its `name` unless that is NULL. */
json_t *msf_json_dataset(const msfreq_dataset *dataset, const char *name);

/* The value at a path, as msfreq_analysis(3) defines it, or NULL. */
json_t *msf_json_find(const json_t *document, const char *path);

#endif
