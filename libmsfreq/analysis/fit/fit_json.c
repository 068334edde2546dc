#include "analysis/fit/fit_json.h"

#include "model/families/log_polynomial.h"

static json_t *json_name(const msf_outcome *outcome)
{
    return outcome ? json_string(outcome->entry->family->name) : json_null();
}

static json_t *json_flags(const msfreq_fit *fit)
{
    static const char *const NAMES[] = {"constrained", "boundary", "infinity", "unidentified"};
    json_t *flags = json_array();
    for (size_t bit = 0; bit < MSF_LENGTH(NAMES); bit++)
        if (msfreq_fit_flags(fit) >> bit & 1)
            msf_json_append(&flags, json_string(NAMES[bit]));
    return flags;
}

static json_t *json_coefficients(const msfreq_model *model)
{
    if (!model || model->family->term != &msf_log_polynomial)
        return json_null();
    double c[MSF_COEFFICIENTS];
    memcpy(c, model->c, sizeof c);
    if (model->real)
        model->family->rescale(c, log(msf_range_unit(msf_model_range(model))));
    return msf_json_numbers(c, MSF_COEFFICIENTS);
}

/* The end of a range, in the data's own units. */
static json_t *json_end(const msf_study *study, uint64_t key)
{
    const msf_kind *kind = &study->dataset->kind;
    return kind->unit == 1 ? msf_json_key(kind->real, key)
                           : msf_json_number(msf_study_value(study, key));
}

static json_t *json_knots(const msfreq_model *model, double unit)
{
    if (!model->family->pieces)
        return json_null();
    msf_spline spline = msf_spline_of_coefficients(model->c, model->length);
    for (size_t i = 0; i < spline.count; i++)
        spline.knots[i] =
            exp(spline.knots[i]) * (model->real ? msf_key_value(true, model->xmin) : unit);
    return msf_json_numbers(spline.knots, spline.count);
}

static void put_parameters(json_t **object, const msf_outcome *outcome)
{
    const msf_family *family = outcome->entry->family;
    const size_t freedom = msf_family_freedom(family);
    json_t *values = json_object(), *errors = json_object(), *covariance = json_array();
    for (size_t i = 0; family->parameters[i]; i++) {
        const char *name = family->parameters[i];
        double row[MSF_MAX_PARAMETERS];
        msf_json_put(&values, name, msf_json_number(msfreq_model_parameter(outcome->model, name)));
        msf_json_put(&errors, name, msf_json_number(msfreq_fit_standard_error(outcome->fit, name)));
        for (size_t k = 0; k < freedom; k++)
            row[k] = msfreq_fit_covariance(outcome->fit, name, family->parameters[k]);
        if (i < freedom)
            msf_json_append(&covariance, msf_json_numbers(row, freedom));
    }
    msf_json_put(object, "parameters", values);
    msf_json_put(object, "standard_errors", errors);
    msf_json_put(object, "covariance", covariance);
}

static json_t *json_rule(const msfreq_attachment *rule)
{
    static const char *const REGIMES[] = {"sublinear", "pseudo-linear", "superlinear"};
    if (!rule)
        return json_null();
    return json_pack("{s:o, s:o, s:o, s:s, s:o, s:o, s:o}", "nu", msf_json_number(rule->exponent),
                     "eps_p", msf_json_number(rule->tail_error), "eps_delta",
                     msf_json_number(rule->rate_error), "regime", REGIMES[rule->regime], "slope",
                     msf_json_number(rule->slope), "jmin", msf_json_whole(rule->jmin),
                     "coefficients", msf_json_numbers(rule->d, MSF_RULE_COEFFICIENTS));
}

static json_t *json_interval(msf_interval interval)
{
    if (isnan(interval.lower))
        return json_null();
    return json_pack("{s:o, s:o, s:o}", "lower", msf_json_number(interval.lower), "upper",
                     msf_json_number(interval.upper), "replicates", msf_json_whole(interval.used));
}

static json_t *json_interval_of(const msf_study *study, const msfreq_bootstrap *bootstrap,
                                const char *name)
{
    msf_interval found = MSF_NO_INTERVAL;
    const msfreq_status status = msfreq_bootstrap_interval(
        bootstrap, name, study->settings.level, &found.lower, &found.upper, &found.used, nullptr);
    if (strcmp(name, "xmin") == 0) {
        found.lower = msf_in_units(found.lower, study->dataset->kind.unit);
        found.upper = msf_in_units(found.upper, study->dataset->kind.unit);
    }
    return status == MSFREQ_ERROR_MEMORY ? nullptr : json_interval(found);
}

static json_t *json_replicates(msf_replicate_count count)
{
    return json_pack("{s:o, s:o}", "fitted", msf_json_whole(count.fitted), "degenerate",
                     msf_json_whole(count.degenerate));
}

static json_t *json_bootstrap(const msf_study *study, const msf_outcome *outcome)
{
    const msfreq_bootstrap *bootstrap = outcome->bootstrap;
    if (!bootstrap)
        return json_null();
    json_t *intervals = json_object();
    for (const char *const *name = outcome->entry->family->parameters; *name; name++)
        msf_json_put(&intervals, *name, json_interval_of(study, bootstrap, *name));
    msf_json_put(&intervals, "xmin", json_interval_of(study, bootstrap, "xmin"));
    msf_json_put(&intervals, "nu", json_interval(outcome->exponent));
    return json_pack("{s:o, s:o, s:o, s:o}", "p_value_error",
                     msf_json_number(msfreq_bootstrap_p_value_error(bootstrap)),
                     "p_value_replicates", json_replicates(bootstrap->goodness),
                     "interval_replicates", json_replicates(bootstrap->intervals), "intervals",
                     intervals);
}

static void put_errors(json_t **object, const msf_study *study, const msf_outcome *outcome)
{
    const msfreq_fit *fit = outcome->fit;
    const struct {
        const char *key;
        double value;
    } errors[] = {
        {"log_theta", msfreq_model_log_theta(outcome->model)},
        {"nrmse", msfreq_fit_nrmse(fit)},
        {"ks", msfreq_fit_ks(fit)},
        {"tail_factor", msfreq_fit_tail_factor(fit)},
        {"weighting", msfreq_fit_weighting(fit)},
        {"log_likelihood", msfreq_fit_log_likelihood(fit)},
        {"aic", msfreq_fit_aic(fit)},
        {"bic", msfreq_fit_bic(fit)},
        {"p_value", msfreq_bootstrap_p_value(outcome->bootstrap)},
        {"theta_over_size", fit ? exp(fit->merit.log_theta_ratio) : NAN},
        {"zipf_exponent", msf_zipf_exponent(study, outcome)},
    };
    for (size_t i = 0; i < MSF_LENGTH(errors); i++)
        msf_json_put(object, errors[i].key, msf_json_number(errors[i].value));
    msf_json_put(object, "describes", fit ? json_boolean(msfreq_fit_describes(fit)) : json_null());
}

static json_t *json_outcome(const msf_study *study, const msf_outcome *outcome)
{
    const msfreq_fit *fit = outcome->fit;
    const msfreq_model *model = outcome->model;
    const msf_kind *kind = &study->dataset->kind;
    json_t *object =
        json_pack("{s:o, s:s}", "model", json_name(outcome), "method", study->plan.estimator->name);
    msf_json_put(&object, "error", msf_json_text(fit ? nullptr : outcome->entry->reason));
    msf_json_put(&object, "converges",
                 fit ? json_boolean(msfreq_model_converges(model)) : json_null());
    msf_json_put(&object, "flags", json_flags(fit));
    msf_json_put(&object, "note",
                 msf_json_text(msfreq_fit_flags(fit) ? msfreq_fit_note(fit) : nullptr));
    msf_json_put(&object, "coefficients", json_coefficients(model));
    put_errors(&object, study, outcome);
    msf_json_put(&object, "items", fit ? msf_json_count(kind, fit->items) : json_null());
    msf_json_put(&object, "xmin", fit ? json_end(study, model->xmin) : json_null());
    if (fit) {
        msf_json_put(&object, "xmax", json_end(study, model->xmax));
        msf_json_put(&object, "outliers", msf_json_whole(fit->outliers));
        msf_json_put(&object, "definition", msf_json_numbers(model->c, model->length));
        msf_json_put(&object, "knots", json_knots(model, kind->unit));
    }
    put_parameters(&object, outcome);
    msf_json_put(&object, "attachment", json_rule(outcome->rule));
    msf_json_put(&object, "bootstrap", json_bootstrap(study, outcome));
    return object;
}

static json_t *json_tests(const msf_study *study)
{
    static const char *const NAMES[] = {"vuong", "nested", "bins"};
    json_t *tests = json_array();
    const msf_outcome *end = study->at + (study->comparison->has_tests ? study->length : 0);
    for (const msf_outcome *first = study->at; first < end; first++) {
        for (const msf_outcome *second = first + 1; first->fit && second < end; second++) {
            if (!second->fit)
                continue;
            const msf_contest result = msf_study_contest(study, first, second);
            msf_json_append(&tests, json_pack("{s:o, s:o, s:s, s:o, s:o, s:o, s:o, s:o}", "first",
                                              json_name(first), "second", json_name(second), "test",
                                              NAMES[result.test], "advantage",
                                              msf_json_number(result.advantage), "statistic",
                                              msf_json_number(result.statistic), "p_value",
                                              msf_json_number(result.p_value), "vuong",
                                              msf_json_number(result.vuong), "vuong_p_value",
                                              msf_json_number(result.vuong_p_value)));
        }
    }
    return tests;
}

static json_t *json_comparison(const msf_study *study, const msf_text *verdict)
{
    if (!study->leader)
        return json_null();
    const char *finding = study->finding == MSF_DESCRIBED       ? "described"
                          : study->finding == MSF_NOT_DESCRIBED ? "not-described"
                                                                : "too-little-data";
    return json_pack("{s:o, s:s, s:o, s:o, s:o, s:s, s:o, s:o}", "preferred",
                     json_name(study->preferred), "finding", finding, "best_simple",
                     json_name(study->best_simple), "leader", json_name(study->leader),
                     "rule_model", json_name(study->rule_source), "measure",
                     study->plan.estimator->measure, "verdict", msf_json_verdict(verdict), "tests",
                     json_tests(study));
}

static json_t *json_settings(const msf_study *study)
{
    const msfreq_fitter *settings = &study->settings;
    return json_pack("{s:s, s:b, s:b, s:f, s:f, s:o, s:o}", "method", study->plan.estimator->name,
                     "paper", settings->paper, "xmin_search", settings->searches, "tau",
                     settings->binner.ratio, "level", settings->level, "replicates",
                     msf_json_whole(settings->replicates), "seed", msf_json_seed(settings->seed));
}

static json_t *json_rounding(msf_rounding rounding)
{
    if (!msf_is_rounded(rounding))
        return json_null();
    const bool has_step = rounding.step > 0 && !rounding.geometric && !rounding.heaped;
    static const char *const DIRECTIONS[] = {"nearest", "down", "up"};
    return json_pack("{s:o, s:o, s:o, s:s, s:b}", "step",
                     msf_json_number(has_step ? rounding.step : NAN), "factor",
                     msf_json_number(rounding.geometric ? exp(rounding.step) : NAN), "digits",
                     rounding.digits ? json_integer(rounding.digits) : json_null(), "direction",
                     DIRECTIONS[rounding.direction], "heaped", rounding.heaped);
}

static json_t *json_figure(const msf_risk_figure *figure, double scale)
{
    return json_pack("{s:o, s:o, s:o}", "estimate", msf_json_number(scale * figure->estimate),
                     "lower", msf_json_number(scale * figure->interval.lower), "upper",
                     msf_json_number(scale * figure->interval.upper));
}

static json_t *json_model_risk(const msf_study *study, const msf_model_risks *risks,
                               bool of_quantile, size_t index)
{
    if (of_quantile)
        return json_pack("{s:o, s:o}", "model", json_name(risks->outcome), "value",
                         json_figure(&risks->quantiles[index], 1));
    const double items =
        (double)study->dataset->items * study->dataset->kind.count_unit / msf_share_kept(study);
    return json_pack("{s:o, s:o, s:o}", "model", json_name(risks->outcome), "chance",
                     json_figure(&risks->chances[index], 1), "expected",
                     json_figure(&risks->chances[index], items));
}

static json_t *json_risks(const msf_study *study, const msf_risks *risks, bool of_quantiles)
{
    const msf_number_list *asked =
        of_quantiles ? &study->settings.quantiles : &study->settings.exceeded;
    json_t *answers = json_array();
    for (size_t i = 0; i < asked->length; i++) {
        json_t *models = json_array();
        for (size_t k = 0; k < risks->length; k++)
            msf_json_append(&models, json_model_risk(study, &risks->at[k], of_quantiles, i));
        msf_json_append(&answers, json_pack("{s:f, s:o}", of_quantiles ? "probability" : "value",
                                            asked->at[i], "models", models));
    }
    return answers;
}

json_t *msf_fit_json(const msf_study *study, const msf_risks *risks, const char *name,
                     const msf_text *verdict)
{
    json_t *fits = json_array();
    for (size_t i = 0; i < study->length; i++)
        msf_json_append(&fits, json_outcome(study, &study->at[i]));
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "dataset",
                     msf_json_dataset(study->dataset, name), "rounding",
                     json_rounding(study->rounding), "settings", json_settings(study), "fits", fits,
                     "comparison", json_comparison(study, verdict), "exceedances",
                     json_risks(study, risks, false), "quantiles", json_risks(study, risks, true));
}
