#include "estimate/grid.h"

#include "domain/misfit.h"

#include <float.h>

static constexpr int NODES = 4;
static constexpr int MOST_WIDE_CELLS = 128;

/* A cell is at most this wide in z, and holds at most these shares of all the items, and of those
 * from its start on. */
static constexpr double WIDEST = 0.35;
static constexpr double SHARE_OF_ALL = 0.025;
static constexpr double SHARE_OF_TAIL = 0.2;

/* A weighted fit has a cut-off no later than this many times the largest value. Without one, a
 * cubic can rise again far beyond the data, and take θ with it. */
static constexpr double LATEST_CUT_OFF = 1000;

/* Past the data, the weight is that of a rank at most this many times smaller than the last row's.
 * No simple family can follow a cliff, and heavier weights would only make its fit stiff. */
static constexpr double STEEPEST_END = 1000;

/* By this many times the largest value, a cut-off at that value has left nothing. */
static constexpr double FAR_ENOUGH = 80;

typedef struct cutter {
    msf_grid *grid;
    msf_table table;
    double per_item, growth;
    size_t row;          /* the first that is in no cell yet */
    double above;        /* the items from that row on */
    size_t steep_row;    /* the next steep one, or table.rows */
    uint64_t last_steep; /* the degree of the one before, or 0 */
    bool failed;
} cutter;

static double items_in(const cutter *self, size_t row)
{
    return (double)self->table.counts[row] * self->per_item;
}

static void add_cell(cutter *self, msf_grid_cell cell)
{
    msf_grid *grid = self->grid;
    self->failed |= !msf_reserve(&grid->cells, &grid->capacity, grid->length + 2, sizeof cell);
    if (!self->failed)
        grid->cells[grid->length++] = cell;
}

/* The last key of a cell that starts at `first` and grows by `growth` of itself. */
static uint64_t end_after(bool real, uint64_t first, double growth)
{
    const double end = msf_key_value(real, first) * (1 + growth);
    return MSF_MIN(MSF_MAX(msf_key_up_to(real, real ? fmin(end, DBL_MAX) : end), first),
                   MSF_NO_END - 1);
}

static void find_steep_row(cutter *self, size_t exact_rows)
{
    double above = self->above;
    for (self->steep_row = self->row; self->steep_row < exact_rows; self->steep_row++) {
        const double items = items_in(self, self->steep_row);
        if (items > fmin(fmax(above, MSF_ENOUGH_ITEMS) / 3, 2 * SHARE_OF_ALL * self->grid->items) &&
            items > MSF_ENOUGH_ITEMS / 3)
            return;
        above -= items;
    }
    self->steep_row = self->table.rows;
}

/* Cells narrow to single degrees on both sides of a steep row, so that a spline can put knots
 * there. */
static uint64_t end_near_steep_rows(const cutter *self, uint64_t first, uint64_t last)
{
    if (self->steep_row < self->table.rows) {
        const uint64_t distance = self->table.degrees[self->steep_row] - first;
        last = MSF_MIN(last, first + (distance > 3 ? (distance - 3) / 4 * 3 : 0));
    }
    if (self->last_steep && (last - first) / 3 + 1 >= first - self->last_steep - 1)
        last = MSF_MIN(last, first + 3 * (MSF_MAX(first - self->last_steep, 2) - 2));
    return last;
}

static void cut_exact_values(cutter *self, size_t rows, uint64_t end)
{
    const bool real = self->grid->range.real;
    const uint64_t *degrees = self->table.degrees;
    find_steep_row(self, real ? 0 : rows);
    for (uint64_t first = self->grid->range.first; first <= end && !self->failed;) {
        const uint64_t widest = MSF_MIN(end_after(real, first, self->growth), end);
        msf_grid_cell cell = {first, end_near_steep_rows(self, first, widest),
                              .above = self->above};
        const double room =
            fmax(fmin(SHARE_OF_ALL * self->grid->items, SHARE_OF_TAIL * self->above),
                 SHARE_OF_TAIL * MSF_ENOUGH_ITEMS);
        for (; self->row < rows && degrees[self->row] <= cell.last; self->row++) {
            /* A real cell needs some width, so it takes the largest value whatever that holds. */
            if (cell.items + items_in(self, self->row) > room && cell.items > 0 &&
                !(real && degrees[self->row] == end)) {
                cell.last = degrees[self->row] - 1;
                break;
            }
            cell.items += items_in(self, self->row);
        }
        self->above = self->row < self->table.rows ? fmax(self->above - cell.items, 0) : 0;
        cell.is_steep = self->steep_row < self->row;
        if (cell.is_steep) {
            self->last_steep = first;
            find_steep_row(self, rows);
        }
        add_cell(self, cell);
        first = cell.last + 1;
    }
}

/* Tiles a range with cells that start at `growth` and widen, as parts of `cell`. */
static void tile(cutter *self, msf_grid_cell cell, uint64_t last, double growth)
{
    const bool real = self->grid->range.real;
    while (cell.first <= last && !self->failed) {
        cell.last = MSF_MIN(end_after(real, cell.first, growth), last);
        add_cell(self, cell);
        cell = (msf_grid_cell){cell.last + 1, .above = cell.above, .in_class = cell.in_class,
                               .goes_on = cell.in_class};
        growth = fmin(3 * growth, self->growth);
    }
}

/* Returns the key after the last closed class that has items. */
static uint64_t cut_closed_classes(cutter *self, uint64_t first)
{
    const msf_table table = self->table;
    while (self->row < table.rows) {
        const uint64_t last = MSF_MIN(msf_class_end(table.kind, first), self->grid->range.last);
        if (last == MSF_NO_END)
            break;
        const double items = table.degrees[self->row] == first ? items_in(self, self->row++) : 0;
        tile(self, (msf_grid_cell){first, .items = items, .above = self->above, .in_class = true},
             last, self->growth);
        self->above = self->row < table.rows ? fmax(self->above - items, 0) : 0;
        first = last + 1;
    }
    return first;
}

static void cut_cells(cutter *self)
{
    msf_grid *grid = self->grid;
    const msf_range range = grid->range;
    const msf_table table = self->table, exact = msf_table_exact(table);
    uint64_t next = range.first;
    if (!table.kind->classes || range.first < table.kind->edges[0]) {
        next = exact.rows < table.rows ? table.kind->edges[0]
                                       : MSF_MIN(table.degrees[table.rows - 1], MSF_NO_END - 2) + 1;
        cut_exact_values(self, exact.rows, next - 1);
    }
    if (exact.rows < table.rows)
        next = cut_closed_classes(self, next);
    if (self->failed)
        return;
    grid->seen = grid->length;
    grid->largest = msf_range_x(range, next - 1);

    /* A model may fall as steeply past the data as the last cell is narrow. */
    const bool is_open = exact.rows < table.rows && self->row < table.rows;
    const double narrowest =
        grid->largest / msf_range_x(range, grid->cells[grid->seen - 1].first) - 1;
    tile(self,
         (msf_grid_cell){next, .items = self->above, .above = self->above, .in_class = is_open},
         MSF_MIN(end_after(range.real, next, FAR_ENOUGH), range.last),
         fmin(fmax(narrowest / 4, range.real ? 1e-12 : 0.5 / grid->largest), self->growth));
}

/* Gaussian quadrature with four nodes, for a run of whole numbers or for an interval. The nodes are
 * the roots of the fourth orthogonal polynomial, whose recurrence has the coefficients b. */
static void add_nodes(msf_grid *grid, const msf_grid_cell *cell)
{
    const msf_range range = grid->range;
    const double low = msf_range_x(range, cell->first);
    const double width = range.real ? msf_range_x(range, cell->last + 1) - low
                                    : (double)(cell->last - cell->first) + 1;
    if (!range.real && width <= NODES) {
        for (int i = 0; i < (int)width; i++)
            msf_points_add(&grid->nodes, low + i, log(low + i), 1);
        return;
    }
    double b[NODES];
    for (int k = 1; k < NODES; k++)
        b[k] = k * k * (1 - (range.real ? 0 : k * k / (width * width))) / (16.0 * k * k - 4);
    const double half_sum = (b[1] + b[2] + b[3]) / 2,
                 root = sqrt(half_sum * half_sum - b[1] * b[3]);
    const double outer = half_sum + root, inner = half_sum - root;
    const double outer_share = (b[1] - inner) / (2 * (outer - inner));
    const double places[NODES] = {-sqrt(outer), -sqrt(inner), sqrt(inner), sqrt(outer)};
    for (int i = 0; i < NODES; i++) {
        const double x = low + (range.real ? width : width - 1) / 2 + width * places[i];
        msf_points_add(&grid->nodes, x, log(x), width * (i % 3 ? 0.5 - outer_share : outer_share));
    }
}

/* Gives each node the sum of its Lagrange polynomial in z over the items of a cell. */
static void share_items(msf_grid *grid, const msf_grid_cell *cell, msf_table rows, double per_item)
{
    const double *at = grid->nodes.z + cell->node;
    double *shares = grid->node_items + cell->node, sums[NODES] = {};
    if (!grid->range.real && cell->last - cell->first < NODES) {
        for (size_t i = 0; i < rows.rows; i++)
            shares[rows.degrees[i] - cell->first] = (double)rows.counts[i] * per_item;
        return;
    }
    if (!(at[2] - at[1] > 1e-11)) { /* the nodes differ only in their last digits */
        shares[1] = shares[2] = cell->items / 2;
        return;
    }
    for (size_t start = 0; start < rows.rows; start += MSF_BATCH) {
        const size_t count = MSF_MIN(rows.rows - start, MSF_BATCH);
        double x[MSF_BATCH], z[MSF_BATCH];
        msf_range_place(grid->range, rows.degrees + start, count, x, z);
        for (size_t i = 0; i < count; i++) {
            const double a = z[i] - at[0], b = z[i] - at[1], c = z[i] - at[2], d = z[i] - at[3];
            const double items = (double)rows.counts[start + i];
            sums[0] += items * b * c * d;
            sums[1] += items * a * c * d;
            sums[2] += items * a * b * d;
            sums[3] += items * a * b * c;
        }
    }
    for (size_t k = 0; k < NODES; k++)
        shares[k] = sums[k] * per_item /
                    ((at[k] - at[(k + 1) % NODES]) * (at[k] - at[(k + 2) % NODES]) *
                     (at[k] - at[(k + 3) % NODES]));
}

static msfreq_status place_nodes(msf_grid *grid, msf_table table, double per_item,
                                 msfreq_error *error)
{
    const size_t most = NODES * grid->length;
    msf_evidence *weighted = &grid->weighted;
    MSF_TRY(msf_points_start(&grid->nodes, most, error));
    MSF_TRY(msf_points_start(&weighted->points, most, error));
    weighted->classes = msf_allocate(grid->length, sizeof *weighted->classes);
    grid->node_items = msf_allocate_zeroed(3 * most, sizeof *grid->node_items);
    if (!weighted->classes || !grid->node_items)
        return MSF_NO_MEMORY(error);
    for (msf_grid_cell *cell = grid->cells; cell < grid->cells + grid->length; cell++) {
        cell->node = grid->nodes.length;
        add_nodes(grid, cell);
        if (!cell->in_class && cell->items > 0)
            share_items(grid, cell, msf_table_range(table, cell->first, cell->last), per_item);
    }
    grid->cells[grid->length] = (msf_grid_cell){.node = grid->nodes.length};
    weighted->levels = grid->levels = grid->node_items + most;
    weighted->nodes = (msf_points){grid->cells[grid->seen].node, grid->nodes.x, grid->nodes.z,
                                   grid->node_items + 2 * most};
    weighted->range = grid->range;
    weighted->rest = grid->cells[grid->seen - 1].last + 1;
    weighted->latest_cut_off = -1 / (LATEST_CUT_OFF * grid->largest);
    return MSFREQ_OK;
}

msfreq_status msf_grid_new(msf_table table, msf_range range, msf_grid **grid, msfreq_error *error)
{
    *grid = calloc(1, sizeof **grid);
    if (!*grid)
        return MSF_NO_MEMORY(error);
    const double per_item = 1 / msf_one_item(table.kind);
    const double span =
        log(msf_range_x(range, table.degrees[table.rows - 1]) / msf_range_x(range, range.first));
    (*grid)->range = range;
    (*grid)->items = (double)msf_table_items(table) * per_item;
    cutter self = {*grid,
                   table,
                   per_item,
                   expm1(fmax(WIDEST, span / MOST_WIDE_CELLS)),
                   .above = (*grid)->items,
                   .steep_row = table.rows};
    cut_cells(&self);
    return self.failed ? MSF_NO_MEMORY(error) : place_nodes(*grid, table, per_item, error);
}

void msf_grid_free(msf_grid *grid)
{
    if (!grid)
        return;
    msf_evidence_release(&grid->weighted);
    msf_points_release(&grid->nodes);
    free(grid->node_items);
    free(grid->cells);
    free(grid);
}

double msf_cell_level(const msf_grid *grid, const msf_grid_cell *cell, double weighting)
{
    return pow(fmax(grid->items / fmax(cell->above, MSF_ENOUGH_ITEMS), 1), weighting);
}

static uint64_t end_of_class(const msf_grid *grid, const msf_grid_cell *cell)
{
    if (cell >= grid->cells + grid->seen)
        return grid->range.last;
    while (cell[1].goes_on)
        cell++;
    return cell->last;
}

const msf_evidence *msf_grid_weigh(msf_grid *grid, double weighting)
{
    msf_evidence *evidence = &grid->weighted;
    const msf_points *nodes = &grid->nodes;
    const msf_grid_cell *beyond = grid->cells + grid->seen;
    evidence->points.length = evidence->class_count = 0;
    for (const msf_grid_cell *cell = grid->cells; cell <= beyond; cell++) {
        double level = msf_cell_level(grid, cell, weighting);
        if (cell == beyond)
            level = fmin(level, evidence->rest_weight * pow(STEEPEST_END, weighting));
        evidence->rest_weight = level;
        for (size_t i = cell->node; cell < beyond && i < cell[1].node; i++) {
            evidence->nodes.weights[i] = level * nodes->weights[i];
            if (!cell->in_class) {
                grid->levels[evidence->points.length] = level;
                msf_points_add(&evidence->points, nodes->x[i], nodes->z[i],
                               level * grid->node_items[i] / grid->items);
            }
        }
        if (cell->in_class && cell->items > 0) {
            grid->levels[evidence->points.length] = level;
            msf_evidence_add_class(evidence, cell->first, end_of_class(grid, cell),
                                   level * cell->items / grid->items);
        }
    }
    return evidence;
}
