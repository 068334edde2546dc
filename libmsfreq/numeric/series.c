/* Short or steep runs of terms are added one by one. A long smooth run is its integral over
 * z = log x, by adaptive Gauss-Legendre panels, with an Euler-Maclaurin correction at each end. */
#include "numeric/series.h"

#include "base/memory.h"
#include "numeric/series_rules.h"
#include "numeric/series_support.h"
#include "numeric/vector_math.h"

#include <math.h>
#include <string.h>

enum {
    MAX_POWERS = 3,
    MAX_REGIONS = MAX_POWERS * (MSF_MAX_TURNS + 1),
    FIRST_SMOOTH_DEGREE = 21, /* nearer to 0, even a power law is too curved */
    DIRECT_RUN = 160,         /* a shorter run may hold a peak only a few degrees wide */
    /* Guards against rounding noise that would pass for roughness at every scale. */
    MOST_ROUGH_BLOCKS = 40,
    MOST_PANELS = 400
};

static constexpr double PANEL_TOLERANCE = 1e-12;
static constexpr double END_TOLERANCE = 1e-7;

/* Over a range this narrow in z, a logarithm that rises and bends no more than this is integrated
 * to 1e-10 by a few nodes. */
static constexpr double SLIVER_WIDTH = 0.02;
static constexpr double SLIVER_RISE = 0.2;
static constexpr double SLIVER_BEND = 1e-4;

/* A logarithm this large has no digits left for the width of its peak. */
static constexpr double PEAK_IS_ALL = 1e13;

typedef struct summation {
    const msf_series *series;
    msf_visit_fn visit;
    void *context;
    uint64_t first, last;
    msf_log_range span;
    double top, total; /* the sum so far is exp(top) * total */
    size_t powers;     /* how many of 1, x and x² the points must serve */
    double masses[MAX_POWERS];
    int panels_left;
} summation;

typedef struct batch {
    size_t length;
    double x[MSF_BATCH], z[MSF_BATCH], weights[MSF_BATCH];
} batch;

double msf_series_log_term(const msf_series *series, double x)
{
    double z = log(x), log_value;
    series->term->log_values(series->c, &x, &z, 1, &log_value);
    return log_value + series->power * z;
}

void msf_series_prepare(msf_series *series, const msf_term *term, const double *c, double power,
                        double unit)
{
    *series = (msf_series){.term = term, .power = power, .unit = unit};
    memcpy(series->c, c, sizeof series->c);
    series->turn_count = term->turns(c, power + 1, series->turns);

    /* A peak may rise far above every term between two degrees: move it to the higher of them. */
    for (size_t i = 0; unit == 0 && i < series->turn_count; i++) {
        if (series->turns[i] > 0 && series->turns[i] < 20) {
            double x = floor(exp(series->turns[i]));
            x += msf_series_log_term(series, x + 1) > msf_series_log_term(series, x);
            series->turns[i] = log(x);
        }
    }
}

static void find_log_weights(const summation *sum, batch *points, double power)
{
    sum->series->term->log_values(sum->series->c, points->x, points->z, points->length,
                                  points->weights);
    for (size_t i = 0; i < points->length; i++)
        points->weights[i] += power * points->z[i];
}

static void leave_logs(const summation *sum, batch *points)
{
    for (size_t i = 0; i < points->length; i++)
        points->weights[i] -= sum->top;
    msf_exp_all(points->weights, points->length, points->weights);
}

/* The logarithms of `length` terms, from degree `start` up or down. */
static void find_log_terms(const summation *sum, uint64_t start, int direction, size_t length,
                           batch *terms)
{
    const double origin = (double)start;
    terms->length = length;
    for (int i = 0; i < (int)length; i++)
        terms->x[i] = origin + direction * i;
    msf_log_all(terms->x, length, terms->z);
    find_log_weights(sum, terms, sum->series->power);
}

static void add(summation *sum, const batch *points)
{
    double total = 0;
    for (size_t i = 0; i < points->length; i++)
        total += points->weights[i];
    sum->total += total;
    if (sum->visit)
        sum->visit(sum->context, points->x, points->z, points->weights, points->length);
}

static void add_terms(summation *sum, uint64_t start, uint64_t count)
{
    for (uint64_t done = 0; done < count; done += MSF_BATCH) {
        batch terms;
        find_log_terms(sum, start + done, 1, MSF_MIN(count - done, MSF_BATCH), &terms);
        leave_logs(sum, &terms);
        add(sum, &terms);
    }
}

/* Adds terms inwards from `*end` until they are smooth, then the Euler-Maclaurin correction, which
 * leaves the integral from 5.5 past `*end`. The lower end comes first, and may use up the run,
 * in which case it returns false. */
static bool add_end(summation *sum, uint64_t *end, uint64_t other_end, int direction)
{
    for (int block = 0;; block++) {
        uint64_t left = direction > 0 ? other_end - *end : *end - other_end;
        if (direction > 0 && left < 4 * END_TERMS) {
            add_terms(sum, *end, left + 1);
            return false;
        }
        batch terms;
        find_log_terms(sum, *end, direction, END_TERMS, &terms);
        leave_logs(sum, &terms);
        double roughness = 0;
        for (size_t i = 0; i < END_TERMS; i++)
            roughness += END_PROBE[i] * terms.weights[i];
        bool smooth = fabs(roughness) <= END_TOLERANCE * MSF_MAX(sum->total, sum->masses[0]) ||
                      block == MOST_ROUGH_BLOCKS || left < 2 * END_TERMS;
        for (size_t i = 0; smooth && i < END_TERMS; i++)
            terms.weights[i] *= END_WEIGHTS[i];
        add(sum, &terms);
        if (smooth)
            return true;
        *end = direction > 0 ? *end + END_TERMS : *end - END_TERMS;
    }
}

static bool resolves(const summation *sum, const batch *panel)
{
    double values[PANEL_NODES];
    memcpy(values, panel->weights, sizeof values);
    for (size_t power = 0; power < sum->powers; power++) {
        double mass = 0, even = 0, odd = 0;
        for (size_t i = 0; i < PANEL_NODES; i++) {
            mass += values[i];
            even += EVEN_PROBE[i] * values[i];
            odd += ODD_PROBE[i] * values[i];
            values[i] *= panel->x[i];
        }
        const double probe = fabs(even) + fabs(odd),
                     whole = MSF_MAX(fabs(mass), sum->masses[power]);
        if (probe / whole * probe > PANEL_TOLERANCE * fabs(mass))
            return false;
    }
    return true;
}

/* The logarithm of the integrand at `length` nodes, which are given on [0, 1]. */
static inline void find_log_panel(const summation *sum, double from, double width,
                                  const double *nodes, size_t length, batch *panel)
{
    panel->length = length;
    for (size_t i = 0; i < length; i++)
        panel->z[i] = from + width * nodes[i];
    msf_exp_all(panel->z, length, panel->x);
    for (size_t i = 0; i < length; i++) {
        panel->x[i] *= sum->span.first;
        panel->z[i] += sum->span.log_first;
    }
    find_log_weights(sum, panel, sum->series->power + 1);
}

/* Each of many classes is mostly a sliver, which needs no survey. Returns false for any other. */
static bool add_sliver(summation *sum)
{
    if (!(sum->span.end < SLIVER_WIDTH))
        return false;
    batch panel;
    find_log_panel(sum, 0, sum->span.end, FEW_NODES, SLIVER_NODES, &panel);
    const double *logs = panel.weights, rise = logs[3] - logs[0];
    for (size_t i = 1; i <= 2; i++) {
        const double along = (FEW_NODES[i] - FEW_NODES[0]) / (FEW_NODES[3] - FEW_NODES[0]);
        if (!(fabs(rise) < SLIVER_RISE && fabs(logs[i] - logs[0] - along * rise) < SLIVER_BEND))
            return false;
    }
    sum->top = logs[0];
    leave_logs(sum, &panel);
    for (size_t i = 0; i < SLIVER_NODES; i++)
        panel.weights[i] *= sum->span.end * FEW_WEIGHTS[i];
    add(sum, &panel);
    return true;
}

static void add_integral(summation *sum, double from, double to)
{
    const double width = to - from;
    batch panel;
    find_log_panel(sum, from, width, NODES, PANEL_NODES, &panel);
    leave_logs(sum, &panel);
    for (size_t i = 0; i < PANEL_NODES; i++)
        panel.weights[i] *= width * NODE_WEIGHTS[i];

    if (--sum->panels_left <= 0 || resolves(sum, &panel)) {
        add(sum, &panel);
    } else {
        add_integral(sum, from, from + width / 2);
        add_integral(sum, from + width / 2, to);
    }
}

/* The degree at or below `place`, plus `extra`, kept in the range. */
static uint64_t degree_at(const summation *sum, double place, double extra)
{
    if (place >= sum->span.end)
        return sum->last;
    double offset = sum->span.first * expm1(place) + extra;
    return offset < (double)(sum->last - sum->first) ? sum->first + (uint64_t)offset : sum->last;
}

static double place_of(const summation *sum, uint64_t degree, double extra)
{
    return log1p(((double)(degree - sum->first) + extra) / sum->span.first);
}

/* Integrates from `from` to `to`, in panels that break wherever one of the regions starts. */
static void add_panels(summation *sum, const msf_region *regions, size_t count, double from,
                       double to)
{
    for (size_t i = 1; i < count; i++) {
        if (regions[i].from > from && regions[i].from < to) {
            add_integral(sum, from, regions[i].from);
            from = regions[i].from;
        }
    }
    add_integral(sum, from, to);
}

/* Adds the unbroken run of terms that `count` regions, sorted by their starts, cover up to
 * `to`. An end inside the range is negligible, so it needs no correction. */
static void add_run(summation *sum, const msf_region *regions, size_t count, double to)
{
    double from = regions[0].from;
    uint64_t start = degree_at(sum, from, 0), stop = degree_at(sum, to, 1);
    if (stop != MSF_UNBOUNDED && stop - start < DIRECT_RUN) {
        add_terms(sum, start, stop - start + 1);
        return;
    }
    const bool ends_range = stop == sum->last && stop != MSF_UNBOUNDED;
    if (start == sum->first || start < FIRST_SMOOTH_DEGREE) {
        uint64_t smooth = MSF_MAX(start, FIRST_SMOOTH_DEGREE);
        add_terms(sum, start, smooth - start);
        start = smooth;
        /* An unbounded run is never used up, however near 2^64 it starts. */
        if (!add_end(sum, &start, stop == MSF_UNBOUNDED ? start - 1 : stop, 1))
            return;
        /* Past 64 bits, `start` stands for any degree, and the run may begin far beyond it. A panel
         * from here would then be too wide to see the rising half of a narrow peak. */
        from = fmax(from, place_of(sum, start, 5.5));
    }
    if (ends_range) {
        add_end(sum, &stop, start, -1);
        to = place_of(sum, stop, -5.5);
    }
    add_panels(sum, regions, count, from, to);
}

static void insert_sorted(msf_region *regions, size_t count, msf_region region)
{
    for (; count > 0 && regions[count - 1].from > region.from; count--)
        regions[count] = regions[count - 1];
    regions[count] = region;
}

/* Finds where the terms matter, for each power of x that the points must serve. */
static size_t survey(summation *sum, msf_region *regions)
{
    size_t count = 0;
    for (size_t power = 0; power < sum->powers; power++) {
        msf_series raised = *sum->series;
        if (power)
            msf_series_prepare(&raised, raised.term, sum->series->c, raised.power + (double)power,
                               raised.unit);
        msf_support support;
        msf_series_support(&raised, &sum->span, &support);
        if (power == 0)
            sum->top = support.top;
        sum->masses[power] = exp(support.log_mass - sum->top);
        for (size_t i = 0; i < support.count; i++)
            insert_sorted(regions, count++, support.regions[i]);
    }
    return count;
}

static double real_at(uint64_t bits)
{
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static void add_long_range(summation *sum)
{
    const double unit = sum->series->unit, low = real_at(sum->first);
    const bool is_real = unit > 0;
    sum->span.first = is_real ? low / unit : (double)sum->first;
    sum->span.log_first = log(sum->span.first);
    sum->span.end = sum->last == MSF_UNBOUNDED ? INFINITY
                    : is_real                  ? log1p((real_at(sum->last) - low) / low)
                                               : place_of(sum, sum->last, 0);
    if (is_real && add_sliver(sum))
        return;
    msf_region regions[MAX_REGIONS];
    const size_t count = survey(sum, regions);
    if (!(fabs(sum->top) < PEAK_IS_ALL)) {
        sum->total = 1;
        return;
    }
    for (size_t i = 0, next; i < count; i = next) {
        double to = regions[i].to;
        /* Regions a degree or two apart are joined, so that no term is counted twice. */
        for (next = i + 1; next < count; next++) {
            double from = regions[next].from;
            if (from > to && (is_real || sum->span.first * exp(to) * expm1(from - to) > 3))
                break;
            to = MSF_MAX(to, regions[next].to);
        }
        if (is_real)
            add_panels(sum, regions + i, next - i, regions[i].from, to);
        else
            add_run(sum, regions + i, next - i, to);
    }
}

static void add_short_range(summation *sum)
{
    batch terms;
    find_log_terms(sum, sum->first, 1, sum->last - sum->first + 1, &terms);
    sum->top = -INFINITY;
    for (size_t i = 0; i < terms.length; i++)
        sum->top = MSF_MAX(sum->top, terms.weights[i]);
    if (isinf(sum->top)) {
        sum->total = 1;
        return;
    }
    leave_logs(sum, &terms);
    add(sum, &terms);
}

double msf_series_visit(const msf_series *series, uint64_t first, uint64_t last, bool reach_square,
                        msf_visit_fn visit, void *context)
{
    summation sum = {.series = series,
                     .visit = visit,
                     .context = context,
                     .first = first,
                     .last = last,
                     .powers = reach_square ? MAX_POWERS : 1,
                     .panels_left = MOST_PANELS};
    if (last < first || (series->unit > 0 && last == first))
        return -INFINITY;
    if (last == MSF_UNBOUNDED &&
        !series->term->converges(series->c, series->power + (double)sum.powers - 1))
        return INFINITY;
    if (series->unit == 0 && last != MSF_UNBOUNDED && last - first < MSF_BATCH)
        add_short_range(&sum);
    else
        add_long_range(&sum);
    return sum.top + log(sum.total);
}

double msf_series_log_sum(const msf_series *series, uint64_t first, uint64_t last)
{
    return msf_series_visit(series, first, last, false, nullptr, nullptr);
}
