#include "growth/measurement.h"

#include "messages.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void take_bins(measurement *self)
{
    const size_t length = self->length = (size_t)msfreq_kernel_length(self->kernel);
    uint64_t **const counts[] = {&self->first, &self->last, &self->attachments};
    double **const reals[] = {&self->degrees, &self->rates,          &self->lower,
                              &self->upper,   &self->snapshot_rates, &self->model_rates};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        *counts[i] = allocated(calloc(length, sizeof(uint64_t)));
    for (size_t i = 0; i < sizeof reals / sizeof *reals; i++)
        *reals[i] = allocated(calloc(length, sizeof(double)));
    const msfreq_kernel *kernel = self->kernel;
    check(msfreq_kernel_bins(kernel, self->first, self->last, self->attachments, length, failure));
    check(msfreq_kernel_rates(kernel, self->degrees, self->rates, length, failure));
    check(msfreq_kernel_intervals(kernel, KERNEL_CONFIDENCE, self->lower, self->upper, length,
                                  failure));
    check(msfreq_kernel_snapshot_rates(kernel, self->snapshot_rates, length, failure));
}

static void model_snapshot(measurement *self, const msfreq_analyser *analyser)
{
    msfreq_fitter *fitter = allocated(msfreq_fitter_new());
    msfreq_status status = msfreq_fitter_fit(fitter, msfreq_kernel_snapshot(self->kernel),
                                             self->family, &self->fit, failure);
    msfreq_fitter_free(fitter);
    if (status == MSFREQ_OK)
        status = msfreq_analyser_analyse(analyser, self->fit, &self->rule, failure);
    if (status == MSFREQ_ERROR_MEMORY)
        check(status);
    if (status != MSFREQ_OK)
        self->problem = allocated(strdup(msfreq_error_message(failure)));
    self->model_exponent = NAN;
    for (size_t i = 0; i < self->length; i++)
        self->model_rates[i] = NAN;
    if (self->rule)
        check(msfreq_kernel_model_rates(self->kernel, msfreq_fit_model(self->fit),
                                        self->model_rates, self->length, &self->model_exponent,
                                        failure));
}

void measure(measurement *self, const input_options *input, msfreq_family family)
{
    msfreq_events *events = read_events(input);
    *self = (measurement){.events = msfreq_events_length(events),
                          .moments = msfreq_events_moments(events),
                          .has_times = msfreq_events_have_times(events),
                          .family = family};
    msfreq_analyser *analyser = allocated(msfreq_analyser_new());
    const msfreq_status status = msfreq_analyser_measure(analyser, events, &self->kernel, failure);
    msfreq_events_free(events);
    check(status);
    take_bins(self);
    model_snapshot(self, analyser);
    msfreq_analyser_free(analyser);
}

void release_measurement(measurement *self)
{
    void *arrays[] = {self->first,       self->last,   self->attachments, self->degrees,
                      self->rates,       self->lower,  self->upper,       self->snapshot_rates,
                      self->model_rates, self->problem};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        free(arrays[i]);
    msfreq_attachment_free(self->rule);
    msfreq_fit_free(self->fit);
    msfreq_kernel_free(self->kernel);
}
