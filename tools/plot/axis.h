/* The range of an axis, and its ticks. */
#ifndef AXIS_H
#define AXIS_H

#include <stddef.h>

enum {
    MOST_TICKS = 640, /* doubles span fewer decades */
    LABEL_LENGTH = 32
};

typedef struct tick {
    double place;             /* from 0 to 1 along the axis */
    char label[LABEL_LENGTH]; /* empty for a minor tick */
} tick;

typedef struct axis {
    bool is_logarithmic;
    double low, high; /* as logarithms, if it is logarithmic */
    size_t tick_count;
    tick ticks[MOST_TICKS];
} axis;

axis empty_axis(bool is_logarithmic);

/* Widens the range to hold `value`, if the axis can show it at all. */
void include_value(axis *self, double value);

/* Adds a margin to the range, and chooses the ticks. */
void finish_axis(axis *self);

/* From 0 to 1 within the range. A value too small for a logarithmic axis is far below 0. */
double place_on(const axis *self, double value);

#endif
