#include "plot/figure.h"

#include "messages.h"

#include <assert.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

series *add_series(figure *self, series_style style, size_t length, const char *name, ...)
{
    assert(self->count < MOST_SERIES);
    series *added = &self->at[self->count++];
    *added = (series){
        .style = style, .length = length, .points = allocated(calloc(length + 1, sizeof(point)))};
    va_list arguments;
    va_start(arguments, name);
    vsnprintf(added->name, sizeof added->name, name, arguments);
    va_end(arguments);
    return added;
}

figure figure_of(const msfreq_view *view)
{
    figure made = {.x_label = msfreq_view_text(view, "x_label"),
                   .y_label = msfreq_view_text(view, "y_label"),
                   .linear_x = strcmp(msfreq_view_text(view, "x_scale"), "linear") == 0,
                   .linear_y = strcmp(msfreq_view_text(view, "y_scale"), "linear") == 0,
                   .y_limit = msfreq_view_y_limit(view)};
    for (uint64_t index = 0; index < msfreq_view_length(view); index++) {
        const char *name;
        msfreq_series_style style;
        uint32_t colour;
        uint64_t length;
        check(msfreq_view_series(view, index, &name, &style, &colour, &length, failure));
        series *added = add_series(&made, (series_style)style, length, "%s", name);
        added->ink = colour;
        double *x = allocated(calloc(4 * length + 1, sizeof *x)), *y = x + length;
        double *low = y + length, *high = low + length;
        check(msfreq_view_points(view, index, x, y, low, high, length, failure));
        for (size_t i = 0; i < length; i++)
            added->points[i] = isnan(low[i]) ? (point){.x = x[i], .y = y[i]}
                                             : (point){x[i], y[i], low[i], high[i]};
        free(x);
    }
    return made;
}

void write_series(const figure *self, FILE *stream)
{
    fputs("series\tx\ty\tlow\thigh\n", stream);
    for (const series *each = self->at; each < self->at + self->count; each++) {
        for (const point *at = each->points; at < each->points + each->length; at++) {
            fprintf(stream, "%s\t%.15g\t%.15g\t", each->name, at->x, at->y);
            if (at->low != at->high)
                fprintf(stream, "%.15g\t%.15g\n", at->low, at->high);
            else
                fputs("\t\n", stream);
        }
    }
}

void release_figure(figure *self)
{
    for (size_t i = 0; i < self->count; i++)
        free(self->at[i].points);
}
