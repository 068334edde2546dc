/* Building a view. Running out of memory is noted in it, so a builder need not stop to report it.
 */
#ifndef MSF_VIEW_H
#define MSF_VIEW_H

#include "base/error.h"

#include <math.h>

typedef struct msf_point {
    double x, y;
    double low, high; /* an interval around y, or equal */
} msf_point;

typedef struct msf_view_series {
    char name[80];
    msfreq_series_style style;
    uint32_t colour;
    size_t length;
    msf_point *points;
} msf_view_series;

struct msfreq_view {
    const char *x_label, *y_label, *caption; /* constant strings */
    bool linear_x, linear_y;
    double y_limit;
    /* Builders work in the table's terms. Each axis is then multiplied by its unit, unless that
     * is 0. */
    double x_unit, y_unit;
    bool failed;
    size_t length, capacity;
    msf_view_series *at;
};

/* Adds a series of `length` points, all 0, which stays valid until the next is added. Returns NULL
 * if memory runs out. A builder may lower its length. */
msf_view_series *msf_view_add(msfreq_view *view, msfreq_series_style style, size_t length,
                              const char *name, ...) __attribute__((format(printf, 4, 5)));

/* One of the views that a result offers. `fill` gets an empty view, and what the result kept. */
typedef struct msf_view_maker {
    const char *name, *caption;
    msfreq_status (*fill)(const void *source, msfreq_view *view, msfreq_error *error);
} msf_view_maker;

/* Makes the view called `name`, or the first if that is NULL. */
msfreq_status msf_view_make(const msf_view_maker *makers, size_t count, const char *name,
                            const void *source, msfreq_view **view, msfreq_error *error);

#endif
