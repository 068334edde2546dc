#include "plot/figure.h"

#include "messages.h"

#include <assert.h>
#include <stdarg.h>
#include <stdlib.h>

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
