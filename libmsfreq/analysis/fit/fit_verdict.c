#include "analysis/fit/fit_verdict.h"

/* The level that Clauset, Shalizi and Newman (2009) use to rule a model out. */
static constexpr double PLAUSIBLE = 0.1;

static const char *name_of(const msf_outcome *outcome)
{
    return outcome->entry->family->name;
}

static void write_parameters(const msf_outcome *outcome, msf_text *text)
{
    const msf_family *family = outcome->entry->family;
    size_t written = 0;
    for (size_t i = 0; i < msf_family_freedom(family); i++) {
        const char *name = family->parameters[i];
        const double value = msfreq_model_parameter(outcome->model, name);
        const double error = msfreq_fit_standard_error(outcome->fit, name);
        if (isnan(value))
            continue;
        /* The last digit shown is the second of the error. */
        const double magnitude = floor(log10(fabs(value)));
        const int digits =
            (int)fmin(fmax(error > 0 ? magnitude - floor(log10(error)) + 2 : 4, 2), 8);
        msf_text_add(text, digits > magnitude + 1 ? "%s%s = %#.*g" : "%s%s = %.*g",
                     written++ ? ", " : " (", name, digits, value);
        if (error > 0)
            msf_text_add(text, " ± %.2g", error);
    }
    if (written)
        msf_text_add(text, ")");
}

static void write_misfit(const msf_outcome *outcome, msf_text *text)
{
    const double factor = msfreq_fit_tail_factor(outcome->fit);
    msf_text_add(text, "it misplaces at most %.2g%% of the items, and is %s a factor of ",
                 fmin(fmax(100 * msfreq_fit_ks(outcome->fit), 0.01), 99),
                 factor <= 2 ? "within" : "out by");
    if (factor < 1000)
        msf_text_add(text, "%.*f in the tail.\n", factor < 10 ? 2 : 0, factor);
    else
        msf_text_add(text, "over 1,000 in the tail.\n");
}

static void write_largest(const msf_study *study, msf_text *text)
{
    const msf_table rows = msf_study_rows(study);
    msf_text_add_amount(text, msf_study_value(study, rows.degrees[rows.rows - 1]));
}

static void write_range(const msf_study *study, msf_text *text)
{
    msf_text_add(text, "from ");
    msf_text_add_amount(text, msf_study_value(study, study->leader->model->xmin));
    msf_text_add(text, " to ");
    write_largest(study, text);
}

static void write_shortage(const msf_study *study, msf_text *text)
{
    msf_text_add(text, "Too little data: ");
    if (study->finding == MSF_TOO_FEW_ITEMS) {
        msf_text_add(text,
                     "the fit rests on %.0f items, too few to choose a model or to judge one; that "
                     "takes %d.\n",
                     (double)study->leader->fit->items, MSF_FEWEST_ITEMS);
        return;
    }
    if (study->finding == MSF_TOO_FEW_VALUES) {
        msf_text_add(text, "the items take only %zu values, which many models fit alike.\n",
                     msf_study_rows(study).rows);
    } else {
        msf_text_add(text, "the items that were fitted run only ");
        write_range(study, text);
        msf_text_add(text, ", and it takes a factor of %d to tell the shape of a tail.\n",
                     MSF_SHORTEST_TAIL);
    }
    if (study->preferred) {
        msf_text_add(text, "On that range the closest model is %s", name_of(study->preferred));
        write_parameters(study->preferred, text);
        msf_text_add(text, ".\n");
    }
}

static size_t count_fitted(const msf_study *study)
{
    size_t fitted = 0;
    for (size_t i = 0; i < study->length; i++)
        fitted += study->at[i].fit != nullptr;
    return fitted;
}

static void write_description(const msf_study *study, const msf_outcome *outcome, msf_text *text)
{
    msf_text_add(text, "%s ",
                 msf_describes(outcome->fit->merit.misfit) ? "describes" : "does not describe");
    if (msf_study_rows(study).degrees == study->dataset->table.degrees &&
        study->plan.xmax == MSF_UNBOUNDED) {
        msf_text_add(text, "the data: ");
    } else {
        msf_text_add(text, "the data ");
        write_range(study, text);
        msf_text_add(text, ": ");
    }
    write_misfit(outcome, text);
}

static void write_choice(const msf_study *study, msf_text *text)
{
    const msf_outcome *simple = study->best_simple, *preferred = study->preferred;
    if (simple && isfinite(simple->model->log_mass)) {
        msf_text_add(text,
                     count_fitted(study) > 1 ? "The best simple model is %s"
                                             : "The one model fitted is %s",
                     name_of(simple));
        write_parameters(simple, text);
        if (simple->fit->estimate.weighting > 0)
            msf_text_add(text, ", with extra weight on the tail");
        msf_text_add(text, ".\nIt ");
        write_description(study, simple, text);
    }
    if (preferred != simple) {
        msf_text_add(text, "The flexible %s, with %zu free parameters, ", name_of(preferred),
                     preferred->fit->merit.freedom);
        write_description(study, preferred, text);
    }
}

/* The largest value is rarely shared by many more items than the one before it. */
static bool looks_capped(msf_table table)
{
    const uint64_t *last = table.counts + table.rows - 1;
    return !table.kind->classes && table.rows > 1 && last[0] / 10 > last[-1];
}

/* Heaps of ties alone can keep every model from describing the data. */
static void write_remedy(const msf_study *study, msf_text *text)
{
    const msf_table exact = msf_table_exact(study->fitted);
    size_t commonest = 0;
    for (size_t row = 1; row < exact.rows; row++)
        commonest = exact.counts[row] > exact.counts[commonest] ? row : commonest;
    const double items = (double)study->leader->fit->items;
    const double share = exact.rows ? (double)exact.counts[commonest] / items : 0;
    const double step = exact.kind->real || exact.rows == 0 ? 0 : msf_find_rounding(exact).step;
    if (study->plan.xmax == MSF_UNBOUNDED && looks_capped(study->dataset->table))
        msf_text_add(text,
                     "Many items share the largest value. If it is a cap, give `top_coded`.\n");
    else if (step >= 10 && exact.kind->unit == 1)
        msf_text_add(text, "The values lie %.15g apart. If they are rounded sizes, give `real`.\n",
                     step);
    else if (exact.kind->real && share > msf_ks_allowed(items))
        msf_text_add(text,
                     "%.0f%% of the items have the one value %g, which no density can follow. Give "
                     "a `unit` as coarse as the heaps, or fit the tail with `xmin=auto`.\n",
                     100 * share, msf_table_value(exact, commonest));
    else if (!study->plan.estimator->is_robust || study->settings.family_count)
        msf_text_add(text, "The default fit of all models%s may do better.\n",
                     study->plan.searches ? "" : ", or a fit of the tail alone with `xmin=auto`,");
}

/* A family that holds the preferred one fits at least as well by its nature, so it is no rival. */
static void write_rivals(const msf_study *study, msf_text *text)
{
    const msf_outcome *rivals[MSF_MOST_FAMILIES], *best = study->preferred;
    size_t count = 0;
    for (const msf_outcome *each = study->at; each < study->at + study->length; each++)
        if (each != best && msf_study_allows(study, each) &&
            !msf_family_nesting(each->entry->family, best->entry->family))
            rivals[count++] = each;
    for (size_t i = 0; i < count; i++)
        msf_text_add(text, "%s%s%s%s", i ? "" : "The data do not rule out ",
                     msf_list_separator(i, count), name_of(rivals[i]), i + 1 == count ? ".\n" : "");
}

static void write_goodness(const msf_outcome *best, msf_text *text)
{
    const double p_value = msfreq_bootstrap_p_value(best->bootstrap);
    if (isnan(p_value))
        return;
    const bool is_unsure =
        fabs(p_value - PLAUSIBLE) < 2 * msfreq_bootstrap_p_value_error(best->bootstrap);
    const char *opening =
        is_unsure ? "More replicates are needed to say whether chance explains the misfit of"
        : p_value < PLAUSIBLE                    ? "The data depart by more than chance from"
        : msf_describes(best->fit->merit.misfit) ? "A plausible source of the data is"
                                                 : "A test by the KS distance misses the faults of";
    msf_text_add(text, "%s %s (goodness of fit p = %.3f).\n", opening, name_of(best), p_value);
}

static void write_rounding(const msf_study *study, msf_text *text)
{
    static const char *const DIRECTIONS[] = {"", " down", " up"};
    const msf_rounding rounding = study->rounding;
    const msf_table rows = msf_study_rows(study);
    msf_text_add(text, "The values are rounded%s to ", DIRECTIONS[rounding.direction]);
    if (rounding.geometric)
        msf_text_add(text, "steps of a factor of %.4g", exp(rounding.step));
    else if (rounding.rungs)
        msf_text_add(text, "a ladder of round numbers");
    else if (msf_rounding_step(rounding, msf_table_value(rows, rows.rows * 3 / 4)) >
             1.5 * rounding.step)
        msf_text_add(text, "%d significant digit%s", rounding.digits,
                     rounding.digits > 1 ? "s" : "");
    else
        msf_text_add(text, "steps of %.10g", rounding.step);
    msf_text_add(text, ", so each is fitted as the range that rounds to it, starting at %.6g.\n",
                 msf_study_value(study, study->leader->model->xmin));
}

static void write_cautions(const msf_study *study, msf_text *text)
{
    const msfreq_fit *fit = study->leader->fit;
    if (study->rounding.heaped)
        msf_text_add(text,
                     "Many values are heaped at round numbers, so all are fitted in classes around "
                     "those, starting at %.6g.\n",
                     msf_study_value(study, study->leader->model->xmin));
    else if (msf_is_rounded(study->rounding))
        write_rounding(study, text);
    if (fit->outliers) {
        msf_text_add(text, "The fits leave out %.0f far outlier%s, since no other item is above ",
                     (double)fit->outliers, fit->outliers > 1 ? "s" : "");
        write_largest(study, text);
        msf_text_add(text, ".\n");
    }
    if (study->dataset->kind.fractional)
        msf_text_add(text, "The counts have fractions, so the sample size is unknown, and there "
                           "are no errors or tests.\n");
    else if (study->plan.searches && study->finding != MSF_TOO_FEW_ITEMS)
        msf_text_add(
            text, "A standard error holds only at the chosen xmin, so quote the interval of %s.\n",
            study->settings.parts & MSFREQ_BOOTSTRAP_INTERVALS ? "the bootstrap" : "a `bootstrap`");
}

static void write_rule(const msf_study *study, msf_text *text)
{
    const msf_outcome *source = study->rule_source;
    if (!source || !msf_describes(source->fit->merit.misfit) || !isfinite(source->rule->slope))
        return;
    if (study->preferred->model->log_moment == INFINITY)
        msf_text_add(text, "The fitted %s has an infinite mean, and so no attachment rule.\n",
                     name_of(study->preferred));
    msf_text_add(
        text,
        "Under the attachment rule of %s, the rate of new links goes as degree^%.2f overall.\n",
        name_of(source), fabs(source->rule->slope) < 0.005 ? 0 : source->rule->slope);
}

/* The lowest and highest estimate among the models, and the lowest and highest end of an interval.
 */
static void write_spread(const msf_risks *risks, bool of_quantile, size_t index, msf_text *text)
{
    double least = NAN, most = NAN, lower = NAN, upper = NAN;
    for (const msf_model_risks *each = risks->at; each < risks->at + risks->length; each++) {
        const msf_risk_figure *figure =
            of_quantile ? &each->quantiles[index] : &each->chances[index];
        least = fmin(least, figure->estimate);
        most = fmax(most, figure->estimate);
        lower = fmin(lower, figure->interval.lower);
        upper = fmax(upper, figure->interval.upper);
    }
    if (isnan(least)) {
        msf_text_add(text, "past what 64 bits can hold.\n");
        return;
    }
    if (most > least * 1.005)
        msf_text_add(text, "from %.3g to %.3g, by model", least, most);
    else
        msf_text_add(text, "%.3g", most);
    if (!isnan(lower))
        msf_text_add(text, " (%.2g to %.2g with the intervals)", lower, upper);
    msf_text_add(text, ".\n");
}

static void write_risks(const msf_study *study, const msf_risks *risks, msf_text *text)
{
    const msfreq_fitter *settings = &study->settings;
    for (size_t i = 0; risks->length && i < settings->exceeded.length; i++) {
        msf_text_add(text, "The chance that an item is at least ");
        msf_text_add_amount(text, settings->exceeded.at[i]);
        msf_text_add(text, " is ");
        write_spread(risks, false, i, text);
    }
    for (size_t i = 0; risks->length && i < settings->quantiles.length; i++) {
        msf_text_add(text, "The %.15g quantile is ", settings->quantiles.at[i]);
        write_spread(risks, true, i, text);
    }
    if (risks->length &&
        (study->finding != MSF_DESCRIBED || study->preferred != study->best_simple))
        msf_text_add(
            text,
            "No simple model is shown to hold, so figures beyond the data are only a guess.\n");
}

void msf_write_fit_verdict(const msf_study *study, const msf_risks *risks, msf_text *text)
{
    if (!study->leader) {
        msf_text_add(text, "No model could be fitted: %s.\n", study->at->entry->reason);
        return;
    }
    if (study->finding > MSF_NOT_DESCRIBED) {
        write_shortage(study, text);
    } else if (!study->preferred) {
        msf_text_add(text,
                     "No model that was fitted can be normalised, so none describes the data.\n");
    } else {
        write_choice(study, text);
        if (study->finding == MSF_DESCRIBED)
            write_rivals(study, text);
        else
            write_remedy(study, text);
        write_goodness(study->preferred, text);
        if (study->plan.searches && study->leader != study->preferred)
            write_goodness(study->leader, text);
        write_rule(study, text);
    }
    write_cautions(study, text);
    write_risks(study, risks, text);
}
