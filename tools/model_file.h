/* A model as it is saved in the output of `msfreq fit --json`, and read back. */
#ifndef MODEL_FILE_H
#define MODEL_FILE_H

#include <jansson.h>
#include <msfreq.h>

enum {
    FIT_FORMAT_VERSION = 1
};

/* Adds to one of the "fits" the members that restore its model exactly. */
void save_model(json_t *fit, const msfreq_model *model);

/* The model called `name` in a document or, if that is NULL, the preferred one. Returns NULL and
 * writes the reason if there is none. */
msfreq_model *restore_model(const json_t *document, const char *name, char *reason, size_t size);

/* The same from a file ("-" is standard input), exiting with the reason. */
msfreq_model *load_model(const char *path, const char *name);

#endif
