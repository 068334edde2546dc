#include "attach/measure/ascent.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

enum {
    MOST_STEPS = 250,
    FEWEST_STEPS = 2, /* before giving up */
    MOST_RETREATS = 12
};

/* The vectors in `work`. */
enum {
    DIRECTION,
    FOLLOWING, /* how the others move with the held variable */
    TRIAL_POINT,
    TRIAL_GRADIENT,
    PAIRS,
    VECTORS = PAIRS + 2 * MSF_ASCENT_MEMORY
};

static constexpr double LONGEST_STEP = 2; /* in any one variable; most of ours are logarithms */
/* A long valley can hold many times what one step promises. */
static constexpr double OPTIMISM = 100;
static constexpr double SUFFICIENT_GAIN = 1e-4;

static double *vector(const msf_ascent *self, size_t index)
{
    return self->work + index * self->size;
}

/* A step, followed by the fall in the gradient over it. They are scaled to a product of 1. */
static double *pair(const msf_ascent *self, size_t step)
{
    return vector(self, PAIRS + 2 * (step % MSF_ASCENT_MEMORY));
}

/* Four sums, so that the compiler may use vector instructions. */
static double dot(const double *a, const double *b, size_t size)
{
    double sums[4] = {};
    size_t i = 0;
    for (; i + 4 <= size; i += 4)
        for (size_t k = 0; k < 4; k++)
            sums[k] += a[i + k] * b[i + k];
    for (; i < size; i++)
        sums[0] += a[i] * b[i];
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

static void add_multiple(double *restrict sum, double factor, const double *restrict values,
                         size_t size)
{
    size_t i = 0;
    for (; i + 4 <= size; i += 4)
        for (size_t k = 0; k < 4; k++)
            sum[i + k] += factor * values[i + k];
    for (; i < size; i++)
        sum[i] += factor * values[i];
}

bool msf_ascent_start(msf_ascent *self, msf_gradient_fn function, void *context, size_t size)
{
    double *memory = msf_allocate_zeroed((3 + VECTORS) * size, sizeof *memory);
    *self = (msf_ascent){.function = function,
                         .context = context,
                         .size = size,
                         .point = memory,
                         .needed = -INFINITY,
                         .most_steps = MOST_STEPS};
    if (!memory)
        return false;
    self->gradient = memory + size;
    self->scales = memory + 2 * size;
    self->work = memory + 3 * size;
    return true;
}

void msf_ascent_release(msf_ascent *self)
{
    free(self->point);
    *self = (msf_ascent){};
}

void msf_ascent_copy(msf_ascent *self, const msf_ascent *original)
{
    const size_t vectors = 3 + PAIRS + 2 * MSF_MIN(original->steps_taken, MSF_ASCENT_MEMORY);
    memcpy(self->point, original->point, vectors * self->size * sizeof *self->point);
    self->value = original->value;
    self->steps_taken = original->steps_taken;
}

msfreq_status msf_ascent_evaluate(msf_ascent *self, msfreq_error *error)
{
    return self->function(self->context, self->point, &self->value, self->gradient, error);
}

/* Multiplies by the estimate of the inverse curvature: Nocedal's two loops. */
static void apply_inverse(const msf_ascent *self, double *values)
{
    const size_t size = self->size, end = self->steps_taken;
    const size_t first = end - MSF_MIN(end, MSF_ASCENT_MEMORY);
    double shares[MSF_ASCENT_MEMORY];
    for (size_t step = end; step-- > first;) {
        shares[step - first] = dot(pair(self, step), values, size);
        add_multiple(values, -shares[step - first], pair(self, step) + size, size);
    }
    for (size_t i = 0; i < size; i++)
        values[i] *= self->scales[i];
    for (size_t step = first; step < end; step++)
        add_multiple(values, shares[step - first] - dot(pair(self, step) + size, values, size),
                     pair(self, step), size);
}

double msf_ascent_variance(msf_ascent *self, size_t variable)
{
    double *following = vector(self, FOLLOWING);
    memset(following, 0, self->size * sizeof *following);
    following[variable] = 1;
    apply_inverse(self, following);
    return following[variable];
}

/* Returns the share of the direction that may be taken in one step. */
static double find_direction(msf_ascent *self, size_t held, double distance)
{
    double *direction = vector(self, DIRECTION);
    memcpy(direction, self->gradient, self->size * sizeof *direction);
    apply_inverse(self, direction);
    if (held != MSF_HOLD_NONE) {
        const double variance = msf_ascent_variance(self, held);
        add_multiple(direction, (distance - direction[held]) / variance, vector(self, FOLLOWING),
                     self->size);
        direction[held] = distance;
    }
    double longest = LONGEST_STEP;
    for (size_t i = 0; i < self->size; i++)
        longest = MSF_MAX(longest, fabs(direction[i]));
    return LONGEST_STEP / longest;
}

static void accept_trial(msf_ascent *self, double value)
{
    const size_t size = self->size;
    const double *point = vector(self, TRIAL_POINT), *gradient = vector(self, TRIAL_GRADIENT);
    double curvature = 0;
    for (size_t i = 0; i < size; i++)
        curvature += (point[i] - self->point[i]) * (self->gradient[i] - gradient[i]);
    if (curvature > 0) {
        double *step = pair(self, self->steps_taken++), *fall = step + size;
        const double scale = 1 / sqrt(curvature);
        for (size_t i = 0; i < size; i++) {
            step[i] = (point[i] - self->point[i]) * scale;
            fall[i] = (self->gradient[i] - gradient[i]) * scale;
        }
    }
    memcpy(self->point, point, size * sizeof *point);
    memcpy(self->gradient, gradient, size * sizeof *gradient);
    self->value = value;
}

/* Takes `length` times the direction, or less until the step gains its share of `slope`. Sets
 * `length` to what it took, which is 0 if nothing would do. */
static msfreq_status search_line(msf_ascent *self, double slope, double *length,
                                 msfreq_error *error)
{
    double *point = vector(self, TRIAL_POINT), value;
    for (int retreat = 0; retreat < MOST_RETREATS; retreat++) {
        memcpy(point, self->point, self->size * sizeof *point);
        add_multiple(point, *length, vector(self, DIRECTION), self->size);
        MSF_TRY(self->function(self->context, point, &value, vector(self, TRIAL_GRADIENT), error));
        const double gain = value - self->value, promised = slope * *length;
        if (isfinite(value) && gain >= SUFFICIENT_GAIN * promised) {
            accept_trial(self, value);
            return MSFREQ_OK;
        }
        *length *= fmax(promised / (2 * (promised - gain)), 0.1); /* the top of a parabola */
    }
    *length = 0;
    return MSFREQ_OK;
}

msfreq_status msf_ascent_climb(msf_ascent *self, size_t held, double target, double tolerance,
                               msfreq_error *error)
{
    double distance = held == MSF_HOLD_NONE ? 0 : target - self->point[held];
    for (int step = 0; step < self->most_steps; step++) {
        double length = find_direction(self, held, distance);
        /* On the way to the target, any step to a finite value will do. */
        const double slope =
            distance != 0 ? -INFINITY : dot(self->gradient, vector(self, DIRECTION), self->size);
        if (distance == 0 && !(slope / 2 > tolerance))
            break;
        if (step >= FEWEST_STEPS && self->value + OPTIMISM * slope < self->needed)
            break;
        MSF_TRY(search_line(self, slope, &length, error));
        if (length == 0)
            break;
        distance *= 1 - length;
    }
    return MSFREQ_OK;
}
