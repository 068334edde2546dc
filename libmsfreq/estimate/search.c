#include "estimate/search.h"

#include <math.h>
#include <string.h>

enum {
    MOST_NEWTON_STEPS = 8
};

/* The coordinates are of order 1, and the cost is good to 1e-14 or, near some walls, 1e-9. */
static constexpr double DIFFERENCE = 1e-4;
static constexpr double NEAR_WALL = 1e-3;
static constexpr double WALL_NOISE = 1e-9;

/* On a noisy wall, differences this wide rise above the noise, and a step may lose this much to it.
 */
static constexpr double WALL_DIFFERENCE = 3e-3;
static constexpr double WALL_SLACK = 1e-7;

/* So near a wall, the noise in the cost can hide that the optimum is on it. */
static constexpr double AT_WALL = 1e-6;

/* A fit to nearly the same items will not reach a wall from this far. */
static constexpr double FAR_FROM_WALL = 0.2;

static double cost_at(void *context, const double *point)
{
    const msf_search_task *task = context;
    double c[MSF_COEFFICIENTS] = {};
    task->search->place(&task->frame, point, c);
    return task->cost(task->context, c);
}

static double cost_beside(msf_search_task *task, const double *point, double first, double second)
{
    const double moved[MSF_MAX_DIMENSIONS] = {point[0] + first, point[1] + second};
    return cost_at(task, moved);
}

static double room(const msf_box *box, const double *point, size_t k)
{
    return fmin(point[k] - box->lower[k], box->upper[k] - point[k]);
}

/* By central differences. A coordinate on a wall gets no slope, so Newton's step leaves it. */
static void differentiate(msf_search_task *task, const msf_box *box, const double *point,
                          double value, double difference, double *slope, msf_matrix *curvature)
{
    double h[MSF_MAX_DIMENSIONS] = {}, bend[MSF_MAX_DIMENSIONS] = {};
    *curvature = (msf_matrix){{{1}, {0, 1}}};
    for (size_t k = 0; k < box->dimensions; k++) {
        h[k] = fmin(difference, room(box, point, k));
        slope[k] = 0;
        if (h[k] > 0) {
            const double up = cost_beside(task, point, k ? 0 : h[k], k ? h[k] : 0);
            const double down = cost_beside(task, point, k ? 0 : -h[k], k ? -h[k] : 0);
            slope[k] = (up - down) / (2 * h[k]);
            bend[k] = up + down - 2 * value;
            curvature->at[k][k] = bend[k] / (h[k] * h[k]);
        }
    }
    if (h[0] > 0 && h[1] > 0) {
        const double diagonal = cost_beside(task, point, h[0], h[1]) +
                                cost_beside(task, point, -h[0], -h[1]) - 2 * value;
        curvature->at[0][1] = curvature->at[1][0] =
            (diagonal - bend[0] - bend[1]) / (2 * h[0] * h[1]);
    }
}

static void clamp(const msf_box *box, double *point)
{
    for (size_t k = 0; k < box->dimensions; k++) {
        if (!(point[k] > box->lower[k] + 1e-12))
            point[k] = box->lower[k];
        if (point[k] > box->upper[k] - 1e-12)
            point[k] = box->upper[k];
    }
}

/* Whether the cost rises away from each wall that the point is on. */
static bool walls_hold(msf_search_task *task, const msf_box *box, const double *point, double value)
{
    for (size_t k = 0; k < box->dimensions; k++) {
        const double inwards = point[k] == box->lower[k] ? DIFFERENCE : -DIFFERENCE;
        if (room(box, point, k) == 0 &&
            cost_beside(task, point, k ? 0 : inwards, k ? inwards : 0) < value)
            return false;
    }
    return true;
}

/* From a good guess, Newton's method needs a tenth of the evaluations of Nelder-Mead. Returns false
 * at the first sign of trouble, leaving the point no worse. A point that `slides` is on a noisy
 * wall. */
static bool polish(msf_search_task *task, const msf_box *box, bool slides, double *point)
{
    double value = cost_at(task, point);
    for (int i = 0; i < MOST_NEWTON_STEPS; i++) {
        double slope[MSF_MAX_DIMENSIONS] = {}, step[MSF_MAX_DIMENSIONS] = {};
        msf_matrix curvature;
        differentiate(task, box, point, value, slides ? WALL_DIFFERENCE : DIFFERENCE, slope,
                      &curvature);
        const double cross = curvature.at[0][1];
        if (!(curvature.at[0][0] > 0 && curvature.at[0][0] * curvature.at[1][1] > cross * cross) ||
            !msf_solve_symmetric(&curvature, box->dimensions, slope, step))
            return false;
        double next[MSF_MAX_DIMENSIONS] = {point[0] - step[0], point[1] - step[1]};
        const bool is_inside = room(box, next, 0) >= 0 && room(box, next, box->dimensions - 1) >= 0;
        clamp(box, next);
        const double next_value = cost_at(task, next);
        if (!(next_value <= value + (slides ? WALL_SLACK : 1e-13 * (1 + fabs(value)))))
            return false;
        memcpy(point, next, sizeof next);
        value = next_value;
        /* The error is now about the square of the step. */
        if (is_inside && fabs(step[0]) + fabs(step[1]) < DIFFERENCE)
            return walls_hold(task, box, point, value);
    }
    return false;
}

/* Nelder-Mead stops just short of a wall that it is drawn to. */
static void settle_on_walls(msf_search_task *task, const msf_box *box, double *point)
{
    for (size_t k = 0; k < box->dimensions; k++) {
        if (room(box, point, k) > NEAR_WALL)
            continue;
        double moved[MSF_MAX_DIMENSIONS] = {point[0], point[1]};
        moved[k] = point[k] - box->lower[k] <= NEAR_WALL ? box->lower[k] : box->upper[k];
        if (cost_at(task, moved) <= cost_at(task, point) + WALL_NOISE)
            point[k] = moved[k];
    }
}

/* Where the cost is noisy, a guess that was on a wall may lie just beside it in this frame, and
 * leave no room for differences. */
static bool follow_guess(msf_search_task *task, const msf_box *box, const double *guess,
                         double *point)
{
    task->search->locate(&task->frame, guess, point);
    clamp(box, point);
    if (!task->search->is_doubtful || !task->search->is_doubtful(guess))
        return polish(task, box, false, point);
    settle_on_walls(task, box, point);
    return polish(task, box, room(box, point, 0) == 0, point);
}

/* A rough search from each start finds the best valley, and a fine one its floor. */
static msfreq_status explore(msf_search_task *task, const msf_box *box, msf_starts *starts,
                             double *point, msfreq_error *error)
{
    double best = INFINITY, value;
    for (size_t i = 0; i < starts->count; i++) {
        clamp(box, starts->at[i]);
        if (msf_minimise(cost_at, task, box, 0.25, 1e-2, starts->at[i], &value) != MSFREQ_OK)
            return MSF_NO_MEMORY(error);
        if (value < best) {
            best = value;
            memcpy(point, starts->at[i], sizeof starts->at[i]);
        }
    }
    if (!isfinite(best))
        return MSF_FAIL(error, MSFREQ_ERROR_NUMERIC, "the fit is beyond double precision");
    if (polish(task, box, false, point))
        return MSFREQ_OK;
    if (msf_minimise(cost_at, task, box, 0.02, 1e-7, point, &value) != MSFREQ_OK)
        return MSF_NO_MEMORY(error);
    settle_on_walls(task, box, point);
    polish(task, box, false, point);
    return MSFREQ_OK;
}

msfreq_status msf_search_minimum(const msf_search_task *task, const double *guess, double *c,
                                 msf_caveat *caveat, msfreq_error *error)
{
    msf_search_task self = *task;
    msf_box box;
    msf_starts starts;
    double point[MSF_MAX_DIMENSIONS] = {};
    self.search->plan(&self.frame, &box, &starts);
    if (!guess || !follow_guess(&self, &box, guess, point))
        MSF_TRY(explore(&self, &box, &starts, point, error));
    memset(c, 0, MSF_COEFFICIENTS * sizeof *c);
    self.search->place(&self.frame, point, c);
    for (size_t k = box.dimensions; k-- > 0;)
        if (room(&box, point, k) < AT_WALL)
            *caveat = self.search->walls[k][box.upper[k] - point[k] < AT_WALL];
    return MSFREQ_OK;
}

void msf_search_curvature(const msf_search_task *task, const double *c, msf_matrix *curvature,
                          msf_matrix *directions)
{
    msf_search_task self = *task;
    msf_box box;
    msf_starts starts;
    double point[MSF_MAX_DIMENSIONS] = {}, slope[MSF_MAX_DIMENSIONS];
    self.search->plan(&self.frame, &box, &starts);
    self.search->locate(&self.frame, c, point);
    differentiate(&self, &box, point, cost_at(&self, point), DIFFERENCE, slope, curvature);
    for (size_t k = 0; k < box.dimensions; k++) {
        const double h = 1e-6 * fmin(1, room(&box, point, k));
        double up[MSF_COEFFICIENTS] = {}, down[MSF_COEFFICIENTS] = {};
        double moved[MSF_MAX_DIMENSIONS] = {point[0], point[1]};
        moved[k] = point[k] + h;
        self.search->place(&self.frame, moved, up);
        moved[k] = point[k] - h;
        self.search->place(&self.frame, moved, down);
        for (size_t place = 0; place < MSF_COEFFICIENTS; place++)
            directions->at[k][place] = (up[place] - down[place]) / (2 * h);
    }
}

size_t msf_search_nudge(const msf_search_task *task, const double *c,
                        double moved[][MSF_COEFFICIENTS], unsigned *unhindered)
{
    msf_box box;
    msf_starts starts;
    task->search->plan(&task->frame, &box, &starts);
    *unhindered = 0;
    for (size_t k = 0; k < box.dimensions; k++) {
        double point[MSF_MAX_DIMENSIONS] = {};
        task->search->locate(&task->frame, c, point);
        if (room(&box, point, k) > FAR_FROM_WALL)
            *unhindered |= MSF_BIT(k);
        point[k] += point[k] + DIFFERENCE < box.upper[k] ? DIFFERENCE : -DIFFERENCE;
        memset(moved[k], 0, sizeof moved[k]);
        task->search->place(&task->frame, point, moved[k]);
    }
    return box.dimensions;
}
