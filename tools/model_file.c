#include "model_file.h"

#include "json_values.h"
#include "messages.h"

#include <string.h>

enum {
    COEFFICIENTS = 5
};

void save_model(json_t *fit, const msfreq_model *model)
{
    double c[COEFFICIENTS];
    const uint64_t xmax = msfreq_model_xmax(model);
    check(msfreq_model_coefficients(model, c, COEFFICIENTS, failure));
    put_member(fit, "xmin", json_whole(msfreq_model_xmin(model)));
    put_member(fit, "xmax", xmax == UINT64_MAX ? json_null() : json_whole(xmax));
    put_member(fit, "definition", json_numbers(c, COEFFICIENTS));
}

static const json_t *find_fit(const json_t *document, const char *name)
{
    const json_t *fits = json_object_get(document, "fits");
    for (size_t i = 0; i < json_array_size(fits); i++) {
        const char *model = json_string_value(json_object_get(json_array_get(fits, i), "model"));
        if (model && strcmp(model, name) == 0)
            return json_array_get(fits, i);
    }
    return NULL;
}

static msfreq_model *refuse(char *reason, size_t size, const char *cause, const char *detail)
{
    snprintf(reason, size, "%s%s", cause, detail);
    return NULL;
}

static msfreq_model *model_of(const json_t *fit, msfreq_family family, char *reason, size_t size)
{
    double c[COEFFICIENTS];
    json_int_t xmin;
    json_t *end;
    json_error_t problem;
    if (json_is_string(json_object_get(fit, "error")))
        return refuse(reason, size, "it records a failure to fit ", msfreq_family_name(family));
    if (json_unpack_ex((json_t *)fit, &problem, 0, "{s:[FFFFF!], s:I, s:o}", "definition", &c[0],
                       &c[1], &c[2], &c[3], &c[4], "xmin", &xmin, "xmax", &end) != 0)
        return refuse(reason, size, "its model is damaged: ", problem.text);
    if (xmin < 1 || !(json_is_null(end) || json_integer_value(end) >= xmin))
        return refuse(reason, size, "its model is damaged: ", "xmin and xmax are not a range");
    const uint64_t xmax = json_is_null(end) ? UINT64_MAX : (uint64_t)json_integer_value(end);
    msfreq_model *model = NULL;
    if (msfreq_model_from_coefficients(family, c, COEFFICIENTS, (uint64_t)xmin, xmax, &model,
                                       failure) != MSFREQ_OK)
        return refuse(reason, size, msfreq_error_message(failure), "");
    return model;
}

msfreq_model *restore_model(const json_t *document, const char *name, char *reason, size_t size)
{
    const json_int_t version = json_integer_value(json_object_get(document, "format_version"));
    if (json_is_array(document))
        return refuse(reason, size, "it holds several datasets; ", "save one, without --each");
    if (version < 1)
        return refuse(reason, size, "it is not the output of ", "'msfreq fit --json'");
    if (version > FIT_FORMAT_VERSION)
        return refuse(reason, size, "it was saved by a later version of msfreq than ",
                      msfreq_version());
    if (!name)
        name = json_string_value(
            json_object_get(json_object_get(document, "comparison"), "preferred"));
    if (!name)
        return refuse(reason, size, "it prefers no model; ", "name one with --model");
    msfreq_family family;
    if (msfreq_family_from_name(name, &family, failure) != MSFREQ_OK)
        return refuse(reason, size, msfreq_error_message(failure), "");
    const json_t *fit = find_fit(document, msfreq_family_name(family));
    return fit ? model_of(fit, family, reason, size)
               : refuse(reason, size, "it has no fit of ", name);
}

msfreq_model *load_model(const char *path, const char *name)
{
    json_error_t problem;
    json_t *document =
        strcmp(path, "-") == 0 ? json_loadf(stdin, 0, &problem) : json_load_file(path, 0, &problem);
    if (!document && problem.line < 1)
        die(EXIT_BAD_INPUT, "%s", problem.text);
    if (!document)
        die(EXIT_BAD_INPUT, "%s:%d: this is not JSON: %s", path, problem.line, problem.text);
    char reason[512];
    msfreq_model *model = restore_model(document, name, reason, sizeof reason);
    json_decref(document);
    if (!model)
        die(EXIT_BAD_INPUT, "%s: %s", path, reason);
    return model;
}
