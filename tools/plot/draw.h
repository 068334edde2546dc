/* Drawing a figure. */
#ifndef DRAW_H
#define DRAW_H

#include "plot/figure.h"

void draw_figure(const figure *shown, picture_format format, FILE *stream);

#endif
