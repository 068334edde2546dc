#include "fit/verdict.h"

#include "messages.h"
#include "table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The second is the level that Clauset, Shalizi and Newman (2009) use to rule a model out. */
static const double SIGNIFICANT = 0.05, PLAUSIBLE = 0.1;

/* KS distances. Past the second, a model misplaces most items, and its rule says nothing of them.
 */
static const double POOR_FIT = 0.2, NO_FIT = 0.5;

typedef enum standing {
    BEATEN,
    LEVEL,
    CLOSER
} standing;

static char *written_by(void (*write)(const analysis *self, FILE *text), const analysis *self)
{
    char *text;
    size_t length;
    FILE *stream = allocated(open_memstream(&text, &length));
    write(self, stream);
    return allocated(fclose(stream) == 0 ? text : NULL);
}

static void write_description(const analysis *self, FILE *text)
{
    const fit_options *options = self->options;
    const msfreq_dataset *dataset = self->dataset;
    char *name = visible_text(self->name, strlen(self->name));
    fprintf(text, "%s: %s items with %s distinct degrees, which add up to %s; the largest is %s.\n",
            name, GROUPED(msfreq_dataset_items(dataset)), GROUPED(msfreq_dataset_rows(dataset)),
            GROUPED(msfreq_dataset_size(dataset)), GROUPED(msfreq_dataset_max_degree(dataset)));
    free(name);
    if (msfreq_dataset_zeros(dataset))
        fprintf(text, "Left out: %s more of degree 0.\n", GROUPED(msfreq_dataset_zeros(dataset)));
    if (options->method == MSFREQ_LIKELIHOOD)
        fputs("Maximum likelihood", text);
    else
        fprintf(text, "Least squares on %s bins (tau %g)",
                options->paper ? "the paper's" : "unbiased", options->tau);
    fprintf(text, ", on the %s items from degree %s", GROUPED(msfreq_fit_items(self->leader->fit)),
            GROUPED(msfreq_model_xmin(self->leader->model)));
    if (options->xmax != UINT64_MAX)
        fprintf(text, " to %s", GROUPED(options->xmax));
    if (options->searches)
        fprintf(text, ", where %s has its least KS distance", self->leader->name);
    fputs(".\n", text);
}

char *describe_analysis(const analysis *self)
{
    return written_by(write_description, self);
}

static size_t list_rivals(const analysis *self, standing wanted, const char *opening,
                          const char *closing, FILE *text)
{
    const outcome *found[MOST_MODELS];
    size_t count = 0;
    for (const outcome *rival = self->outcomes; rival < self->outcomes + self->count; rival++) {
        if (!rival->fit || rival == self->preferred)
            continue;
        const contest result = contest_between(self, self->preferred, rival);
        if (wanted == (result.p_value >= SIGNIFICANT ? LEVEL
                       : result.advantage > 0        ? BEATEN
                                                     : CLOSER))
            found[count++] = rival;
    }
    for (size_t i = 0; i < count; i++)
        fprintf(text, "%s%s%s",
                i == 0          ? opening
                : i + 1 < count ? ", "
                                : " and ",
                found[i]->name, i + 1 == count ? closing : "");
    return count;
}

static void write_preference(const analysis *self, FILE *text)
{
    const bool by_likelihood = self->options->method == MSFREQ_LIKELIHOOD;
    const char *name = self->preferred->name;
    size_t fitted = 0;
    bool passed_over = false;
    for (const outcome *result = self->outcomes; result < self->outcomes + self->count; result++) {
        fitted += result->fit != NULL;
        passed_over |=
            msfreq_fit_nrmse(result->fit) < msfreq_fit_nrmse(self->preferred->fit) - 1e-9;
    }
    if (fitted == 1) {
        fprintf(text, "Only %s was fitted, so there is nothing to compare it with.\n", name);
        return;
    }
    if (by_likelihood)
        fprintf(text, "%s is preferred: it has the lowest BIC, which weighs fit against size.\n",
                name);
    else
        fprintf(text, "%s is preferred: it is closest to the binned data (lowest NRMSE)%s.\n", name,
                passed_over ? " of the models whose theta is near S" : "");
    list_rivals(self, BEATEN, "It is significantly better (p < 0.05) than ", ".\n", text);
    list_rivals(self, LEVEL, "The difference from ", " is not significant.\n", text);
    list_rivals(self, CLOSER, "The data are significantly closer to ",
                by_likelihood ? ", but not by enough to pay for the extra parameters.\n"
                              : ", but with a theta far from S.\n",
                text);
    if (!by_likelihood)
        fputs("Tests on bins are only a guide; --method likelihood gives formal ones.\n", text);
}

static void write_goodness(const outcome *best, FILE *text)
{
    const double p_value = msfreq_bootstrap_p_value(best->bootstrap);
    if (isnan(p_value))
        return;
    fprintf(text, "%s (goodness of fit p = %.3f).\n",
            fabs(p_value - PLAUSIBLE) < 2 * msfreq_bootstrap_p_value_error(best->bootstrap)
                ? "More replicates are needed to say whether it is plausible"
            : p_value >= PLAUSIBLE ? "It is a plausible source of the data"
                                   : "The data depart from it by more than chance",
            p_value);
}

static void write_verdict(const analysis *self, FILE *text)
{
    const outcome *best = self->preferred;
    const double distance = msfreq_fit_ks(best->fit);
    write_preference(self, text);
    write_goodness(best, text);
    if (distance > POOR_FIT)
        fprintf(text,
                "It describes the items poorly: it misplaces %.0f%% of them (KS). Try %s--xmin and "
                "--xmax to leave out a head or outliers.\n",
                100 * distance,
                self->options->method == MSFREQ_LIKELIHOOD ? "" : "--method likelihood, or ");
    if (best->rule && !(distance > NO_FIT))
        fprintf(text,
                "Under its attachment rule, the rate of new links goes as degree^%.2f overall.\n"
                "The envelope of that rule, which is not a slope, is %s (nu = %.2f).\n",
                msfreq_attachment_slope(best->rule), regime_name(best->rule),
                msfreq_attachment_exponent(best->rule));
}

char *verdict_of(const analysis *self)
{
    return written_by(write_verdict, self);
}
