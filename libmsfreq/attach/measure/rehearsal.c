/* The likelihood of a sample curves much as the whole does, but has its top elsewhere. So it is
 * tilted to have the value and the gradient of the whole at one point, the anchor. Its top is then
 * far nearer to the true one than the anchor is, and becomes the next anchor. */
#include "attach/measure/rehearsal.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

/* A tilt can leave the sample with no top at all, so a round is cut short. */
static constexpr int STEPS_A_ROUND = 24;
static constexpr double LOOSENESS[] = {1000, 30, 1}; /* of each round's tolerance */

typedef struct stand_in {
    msf_likelihood *likelihood;
    double *anchor, *gradient, value; /* of the whole */
    double *tilt, lift;
} stand_in;

static msfreq_status stand_in_at(void *context, const double *point, double *value,
                                 double *gradient, msfreq_error *error)
{
    const stand_in *self = context;
    msf_likelihood *likelihood = self->likelihood;
    likelihood->sweep.is_of_sample = true;
    const msfreq_status status = msf_likelihood_at(likelihood, point, value, gradient, error);
    likelihood->sweep.is_of_sample = false;
    MSF_TRY(status);
    *value += self->lift;
    for (size_t i = 0; i < likelihood->parameters.size; i++) {
        *value += self->tilt[i] * (point[i] - self->anchor[i]);
        gradient[i] += self->tilt[i];
    }
    return MSFREQ_OK;
}

static void return_to_anchor(const stand_in *self, msf_ascent *fit)
{
    memcpy(fit->point, self->anchor, fit->size * sizeof *fit->point);
    memcpy(fit->gradient, self->gradient, fit->size * sizeof *fit->gradient);
    fit->value = self->value;
}

static msfreq_status climb_stand_in(stand_in *self, msf_ascent *fit, double tolerance,
                                    msfreq_error *error)
{
    memcpy(self->anchor, fit->point, fit->size * sizeof *fit->point);
    memcpy(self->gradient, fit->gradient, fit->size * sizeof *fit->gradient);
    self->value = fit->value;
    MSF_TRY(msf_ascent_evaluate(fit, error));
    self->lift += self->value - fit->value;
    for (size_t i = 0; i < fit->size; i++)
        self->tilt[i] += self->gradient[i] - fit->gradient[i];
    return_to_anchor(self, fit);
    return isfinite(self->lift) ? msf_ascent_climb(fit, MSF_HOLD_NONE, 0, tolerance, error)
                                : MSFREQ_OK;
}

static msfreq_status run_rounds(stand_in *self, msf_ascent *fit, double tolerance,
                                msfreq_error *error)
{
    const int most_steps = fit->most_steps;
    for (size_t round = 0; round < MSF_LENGTH(LOOSENESS); round++) {
        fit->most_steps = STEPS_A_ROUND;
        fit->function = stand_in_at;
        fit->context = self;
        const msfreq_status status = climb_stand_in(self, fit, LOOSENESS[round] * tolerance, error);
        fit->most_steps = most_steps;
        fit->function = msf_likelihood_at;
        fit->context = self->likelihood;
        MSF_TRY(status);
        if (fit->value == self->value)
            continue;
        const double promised = fit->value - self->value;
        MSF_TRY(msf_ascent_evaluate(fit, error));
        if (!(fit->value > self->value)) {
            /* The sample is unlike the whole, so what it taught of the curvature is dropped too. */
            return_to_anchor(self, fit);
            fit->steps_taken = 0;
        }
        if (fit->value - self->value < promised / 2)
            break;
    }
    return MSFREQ_OK;
}

msfreq_status msf_rehearse(msf_ascent *fit, msf_likelihood *likelihood, double tolerance,
                           msfreq_error *error)
{
    if (!msf_is_worth_sampling(likelihood->lives))
        return MSFREQ_OK;
    double *room = msf_allocate_zeroed(3 * fit->size, sizeof *room);
    if (!room)
        return MSF_NO_MEMORY(error);
    stand_in self = {likelihood, room, room + fit->size, .tilt = room + 2 * fit->size};
    const msfreq_status status = run_rounds(&self, fit, tolerance, error);
    free(room);
    return status;
}
