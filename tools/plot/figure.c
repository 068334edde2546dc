#include "plot/figure.h"

#include "messages.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static series *add_series(figure *self, const msfreq_view *view, uint64_t index)
{
    self->at = allocated(realloc(self->at, (self->count + 1) * sizeof *self->at));
    series *added = &self->at[self->count++];
    const char *name;
    check(msfreq_view_series(view, index, &name, &added->style, &added->ink, &added->length,
                             failure));
    added->name = allocated(strdup(name));
    added->dataset = nullptr;
    added->x = allocated(calloc(4 * added->length + 1, sizeof *added->x));
    added->y = added->x + added->length;
    added->low = added->y + added->length;
    added->high = added->low + added->length;
    check(msfreq_view_points(view, index, added->x, added->y, added->low, added->high,
                             added->length, failure));
    return added;
}

static void take_axes(figure *self, msfreq_view *view, const char *column)
{
    column = column ? column : "";
    if (self->datasets++ == 0) {
        self->first_view = view;
        self->column = allocated(strdup(column));
        return;
    }
    if (strcmp(self->column, column) != 0)
        self->column[0] = '\0';
    msfreq_view_free(view);
}

void add_view(figure *self, msfreq_view *view, const char *column)
{
    for (uint64_t index = 0; index < msfreq_view_length(view); index++)
        add_series(self, view, index);
    take_axes(self, view, column);
}

void overlay_view(figure *self, msfreq_view *view, const char *column, const char *dataset,
                  const char *model)
{
    /* The order in which the inks stand out best from one another. */
    static const uint32_t INKS[MOST_CURVES] = {1, 4, 0, 2, 3, 5, 6, 7, 8, 9};
    for (uint64_t index = 0; index < msfreq_view_length(view); index++) {
        const char *name;
        msfreq_series_style style;
        msfreq_family family;
        check(msfreq_view_series(view, index, &name, &style, nullptr, nullptr, failure));
        const bool is_rival = msfreq_family_from_name(name, &family, nullptr) == MSFREQ_OK &&
                              strcmp(name, model) != 0;
        if (is_rival || style == MSFREQ_SERIES_RAW || style == MSFREQ_SERIES_GUIDE)
            continue;
        series *added = add_series(self, view, index);
        added->dataset = visible_text(dataset, strlen(dataset));
        added->ink = INKS[self->datasets % MOST_CURVES];
    }
    take_axes(self, view, column);
}

void write_series(const figure *self, FILE *stream)
{
    fputs("series\tx\ty\tlow\thigh\n", stream);
    for (size_t k = 0; k < self->count; k++) {
        const series *each = &self->at[k];
        for (size_t i = 0; i < each->length; i++) {
            if (each->dataset)
                fprintf(stream, "%s: ", each->dataset);
            fprintf(stream, "%s\t%.15g\t%.15g\t", each->name, each->x[i], each->y[i]);
            if (isnan(each->low[i]))
                fputs("\t\n", stream);
            else
                fprintf(stream, "%.15g\t%.15g\n", each->low[i], each->high[i]);
        }
    }
}

void release_figure(figure *self)
{
    for (size_t i = 0; i < self->count; i++) {
        free(self->at[i].name);
        free(self->at[i].dataset);
        free(self->at[i].x);
    }
    free(self->at);
    free(self->column);
    msfreq_view_free(self->first_view);
}
