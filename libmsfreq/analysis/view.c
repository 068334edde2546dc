#include "analysis/view.h"

#include "base/memory.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

msf_view_series *msf_view_add(msfreq_view *view, msfreq_series_style style, size_t length,
                              const char *name, ...)
{
    msf_point *points = msf_allocate_zeroed(length, sizeof *points);
    if (!points || !msf_reserve(&view->at, &view->capacity, view->length + 1, sizeof *view->at)) {
        free(points);
        view->failed = true;
        return nullptr;
    }
    msf_view_series *added = &view->at[view->length++];
    *added = (msf_view_series){.style = style, .length = length, .points = points};
    va_list arguments;
    va_start(arguments, name);
    msf_format(added->name, sizeof added->name, name, arguments);
    va_end(arguments);
    return added;
}

static msfreq_status no_such_view(const msf_view_maker *makers, size_t count, const char *name,
                                  msfreq_error *error)
{
    MSF_REQUIRE(
        count,
        "this result has no views: it was saved without its data, or nothing was found to show");
    char names[256] = "";
    for (size_t i = 0; i < count; i++)
        snprintf(names + strlen(names), sizeof names - strlen(names), "%s%s",
                 msf_list_separator(i, count), makers[i].name);
    return MSF_FAIL(error, MSFREQ_ERROR_ARGUMENT, "there is no view '%.80s' here; the views are %s",
                    name, names);
}

static void apply_units(msfreq_view *view)
{
    const double across = view->x_unit != 0 ? view->x_unit : 1,
                 up = view->y_unit != 0 ? view->y_unit : 1;
    for (size_t k = 0; k < view->length; k++) {
        msf_point *at = view->at[k].points;
        for (size_t i = 0; i < view->at[k].length; i++)
            at[i] = (msf_point){at[i].x * across, at[i].y * up, at[i].low * up, at[i].high * up};
    }
}

msfreq_status msf_view_make(const msf_view_maker *makers, size_t count, const char *name,
                            const void *source, msfreq_view **view, msfreq_error *error)
{
    size_t index = 0;
    while (name && index < count && strcmp(makers[index].name, name) != 0)
        index++;
    if (index == count)
        return no_such_view(makers, count, name, error);
    msfreq_view *made = calloc(1, sizeof *made);
    if (!made)
        return MSF_NO_MEMORY(error);
    made->caption = makers[index].caption;
    msfreq_status status = makers[index].fill(source, made, error);
    if (status == MSFREQ_OK && made->failed)
        status = MSF_NO_MEMORY(error);
    if (status != MSFREQ_OK) {
        msfreq_view_free(made);
        return status;
    }
    apply_units(made);
    *view = made;
    return MSFREQ_OK;
}

void msfreq_view_free(msfreq_view *view)
{
    if (!view)
        return;
    for (size_t i = 0; i < view->length; i++)
        free(view->at[i].points);
    free(view->at);
    free(view);
}

const char *msfreq_view_text(const msfreq_view *view, const char *name)
{
    if (!view || !name)
        return nullptr;
    const char *const texts[][2] = {{"x_label", view->x_label},
                                    {"y_label", view->y_label},
                                    {"caption", view->caption},
                                    {"x_scale", view->linear_x ? "linear" : "log"},
                                    {"y_scale", view->linear_y ? "linear" : "log"}};
    for (size_t i = 0; i < MSF_LENGTH(texts); i++)
        if (strcmp(texts[i][0], name) == 0)
            return texts[i][1];
    return nullptr;
}

double msfreq_view_y_limit(const msfreq_view *view)
{
    return view ? view->y_limit : NAN;
}

uint64_t msfreq_view_length(const msfreq_view *view)
{
    return view ? view->length : 0;
}

static msfreq_status check_index(const msfreq_view *view, uint64_t index, msfreq_error *error)
{
    MSF_REQUIRE(view, "the view is NULL");
    MSF_REQUIRE(index < view->length, "there is no series number %" PRIu64 " among %zu", index,
                view->length);
    return MSFREQ_OK;
}

msfreq_status msfreq_view_series(const msfreq_view *view, uint64_t index, const char **name,
                                 msfreq_series_style *style, uint32_t *colour, uint64_t *length,
                                 msfreq_error *error)
{
    MSF_TRY(check_index(view, index, error));
    const msf_view_series *series = &view->at[index];
    if (name)
        *name = series->name;
    if (length)
        *length = series->length;
    msf_copy_out(style, &series->style, 1, sizeof *style);
    msf_copy_out(colour, &series->colour, 1, sizeof *colour);
    return MSFREQ_OK;
}

msfreq_status msfreq_view_points(const msfreq_view *view, uint64_t index, double *x, double *y,
                                 double *low, double *high, uint64_t capacity, msfreq_error *error)
{
    MSF_TRY(check_index(view, index, error));
    const msf_view_series *series = &view->at[index];
    MSF_REQUIRE_CAPACITY(capacity, series->length);
    double *const columns[] = {x, y, low, high};
    for (size_t i = 0; i < series->length; i++) {
        const msf_point at = series->points[i];
        const bool has_interval = at.low != at.high;
        const double values[] = {at.x, at.y, has_interval ? at.low : NAN,
                                 has_interval ? at.high : NAN};
        for (size_t k = 0; k < MSF_LENGTH(columns); k++)
            if (columns[k])
                columns[k][i] = values[k];
    }
    return MSFREQ_OK;
}
