#include "analysis/growth/growth_verdict.h"

static constexpr double NEGLIGIBLE = 0.1; /* an exponent at which 1000 links only double a rate */
static constexpr double WIDE = 0.25;      /* an interval of the exponent */
static constexpr double NEARLY_LINEAR = 0.05;
static constexpr double SIGNIFICANCE = 0.05;

static const char *const CAUSES[MSF_EXPLANATIONS] = {"degree alone", "degree and fitness",
                                                     "degree and age", "degree, fitness and age"};

static const msf_explanation *chosen_of(const msf_findings *findings)
{
    return &findings->explanations[findings->causes];
}

static bool is_richer(const msf_findings *findings)
{
    return findings->lower > NEGLIGIBLE;
}

static bool is_not_richer(const msf_findings *findings)
{
    return findings->upper <= NEGLIGIBLE;
}

const char *msf_growth_finding(const msfreq_kernel *kernel)
{
    return is_richer(&kernel->findings)       ? "yes"
           : is_not_richer(&kernel->findings) ? "no"
                                              : "unclear";
}

/* An interval that is as wide for degree alone shows too few events, and not confounding. */
bool msf_causes_are_separated(const msfreq_kernel *kernel)
{
    const msf_findings *findings = &kernel->findings;
    const msf_exponent_estimate *alone = &findings->explanations[0].exponent;
    const double width = findings->upper - findings->lower;
    return width < WIDE || width <= alone->upper - alone->lower;
}

bool msf_exponent_changed(const msfreq_kernel *kernel)
{
    return kernel->findings.window_count && kernel->findings.change_p_value < SIGNIFICANCE;
}

static void write_answer(const msf_findings *findings, msf_text *verdict)
{
    const msf_explanation *chosen = chosen_of(findings);
    const double exponent = chosen->exponent.value;
    const char *answer = is_not_richer(findings) ? "The rich do not get richer"
                         : !is_richer(findings)  ? "It is unclear whether the rich get richer"
                         : findings->upper - findings->lower >= WIDE ? "The rich get richer"
                         : exponent < 1 - NEARLY_LINEAR && findings->upper < 1
                             ? "The rich get richer, but less than in proportion"
                         : exponent > 1 + NEARLY_LINEAR && findings->lower > 1
                             ? "The rich get richer, more than in proportion"
                             : "The rich get richer, about in proportion";
    const int digits = findings->upper - findings->lower < 0.1 ? 3 : 2;
    msf_text_add(verdict, "%s: an item's rate goes as degree^%.*f (95%% interval %.*f to %.*f).\n",
                 answer, digits, exponent, digits, findings->lower, digits, findings->upper);
    if (chosen->is_bent)
        msf_text_add(verdict, "The kernel is not a plain power of the degree, so that exponent is "
                              "an average.\n");
    if (findings->is_average)
        msf_text_add(verdict, "That exponent is an average over time.\n");
}

static void write_causes(const msfreq_kernel *kernel, msf_text *verdict)
{
    const msf_findings *findings = &kernel->findings;
    const msf_explanation *chosen = chosen_of(findings);
    if (kernel->was_chosen)
        msf_text_add(verdict, "The events are best explained by %s.\n", CAUSES[findings->causes]);
    else if (findings->causes != MSF_BY_BOTH)
        msf_text_add(verdict,
                     "This allows for %s, as `causes` says; another cause would bias it.\n",
                     CAUSES[findings->causes]);
    if (findings->causes & MSF_BY_FITNESS)
        msf_text_add(verdict,
                     "Items differ in fitness, with a standard deviation of %.2g times the mean.\n",
                     chosen->fitness_spread);
    if (findings->causes & MSF_BY_AGE && findings->ageing_length > 1)
        msf_text_add(verdict, "An item's rate %s with its age, about as age^%.2f.\n",
                     chosen->ageing_exponent > 0 ? "falls" : "rises", -chosen->ageing_exponent);
    if (findings->has_own_ageing)
        msf_text_add(verdict,
                     "Some items hold their appeal for longer than others, which can pass for "
                     "another exponent; the interval allows for that.\n");
    const double alone = findings->explanations[0].exponent.value;
    if (findings->causes && (alone < findings->lower || alone > findings->upper))
        msf_text_add(verdict, "Degree alone would give an exponent of %.2f.\n", alone);
    if (!msf_causes_are_separated(kernel))
        msf_text_add(verdict, "The data cannot separate degree from fitness and age, so the "
                              "interval is wide.\n");
}

static void write_timing(const msfreq_kernel *kernel, msf_text *verdict)
{
    const msf_findings *findings = &kernel->findings;
    if (findings->echoes)
        msf_text_add(verdict, "Links come in bursts, and each burst counts as one choice%s.\n",
                     findings->echo_margin > 0
                         ? "; the interval allows for doubt about where they end"
                         : "");
    if (findings->has_coarse_times)
        msf_text_add(verdict,
                     "The times are coarse. If tied events came in turn, the exponent may be %.2f; "
                     "the interval covers both.\n",
                     findings->untied_exponent);
}

static void write_change(const msfreq_kernel *kernel, msf_text *verdict)
{
    const msf_findings *findings = &kernel->findings;
    const double p = findings->change_p_value;
    msf_text_add(verdict, "The exponent %s over the %zu windows (p %s %.2g)",
                 msf_exponent_changed(kernel) ? "changed" : "shows no change",
                 findings->window_count, p < 1e-6 ? "<" : "=", p < 1e-6 ? 1e-6 : p);
    if (msf_exponent_changed(kernel))
        msf_text_add(verdict, ": it was %.2f in the first, and %.2f in the last",
                     findings->windows[0].exponent.value,
                     findings->windows[findings->window_count - 1].exponent.value);
    msf_text_add(verdict, ".\n");
}

void msf_write_growth_verdict(const msfreq_kernel *kernel, msf_text *verdict)
{
    write_answer(&kernel->findings, verdict);
    write_causes(kernel, verdict);
    write_timing(kernel, verdict);
    if (kernel->findings.window_count)
        write_change(kernel, verdict);
    if (!kernel->has_times)
        msf_text_add(verdict, "There are no times, so this takes the events to be in order.\n");
}
