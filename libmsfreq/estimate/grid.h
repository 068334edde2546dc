/* A table's range cut into cells, for fits that weigh each degree, seen or not, by its rank.
 *
 * The weight is level within a cell. Four nodes of Gaussian quadrature stand for all its degrees,
 * and its items are shared among the same nodes by interpolation. So a weighted likelihood costs a
 * few hundred terms, whatever the size of the table. */
#ifndef MSF_GRID_H
#define MSF_GRID_H

#include "estimate/evidence.h"

typedef struct msf_grid_cell {
    uint64_t first, last;
    size_t node;   /* its first */
    double items;  /* those in it; a class has all of its own in its first cell */
    double above;  /* the items from its first key, or from the start of its class, on */
    bool in_class; /* it is part of a class, which... */
    bool goes_on;  /* ...began in an earlier cell */
    bool is_steep; /* it is one degree with so many items that no smooth curve may follow it */
} msf_grid_cell;

typedef struct msf_grid {
    msf_range range;
    double items;  /* N; all counts here are in items, not as stored */
    size_t seen;   /* the cells up to the largest value, or to the start of an open class */
    size_t length; /* those, and the cells far enough beyond for a cut-off at that value */
    size_t capacity;
    msf_grid_cell *cells; /* and one more, whose `node` is the number of nodes */
    double largest;       /* the x at which the `seen` cells end */
    msf_points nodes;     /* weighted by the degrees, or the length of x, that each stands for */
    double *node_items;
    msf_evidence weighted;
    double *levels;
} msf_grid;

/* Free the grid even after a failure. */
msfreq_status msf_grid_new(msf_table table, msf_range range, msf_grid **grid, msfreq_error *error);
void msf_grid_free(msf_grid *grid);

/* The weight (N / max(C, 20))^a of a cell's degrees, where C is the number of items from there on.
 */
double msf_cell_level(const msf_grid *grid, const msf_grid_cell *cell, double weighting);

/* The evidence under those weights, which lasts until the next call. */
const msf_evidence *msf_grid_weigh(msf_grid *grid, double weighting);

#endif
