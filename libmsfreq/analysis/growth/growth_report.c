/* What measured growth shows: the explanations, and the kernel beside the final snapshot's rule. */
#include "analysis/growth/growth_verdict.h"
#include "analysis/growth/growth_views.h"

/* The attachment rule of the model of the final snapshot. */
typedef struct snapshot_rule {
    msfreq_family family;
    double exponent; /* over the degrees that the attachments met */
    double nu, rates[MSF_MOST_KERNEL_BINS];
    msfreq_error problem; /* why there is none */
} snapshot_rule;

/* The model whose rule a fit of the snapshot would show. */
static msfreq_status choose_family(const msfreq_dataset *snapshot, msfreq_family *family,
                                   msfreq_error *error)
{
    msfreq_fitter *fitter = msfreq_fitter_new();
    msfreq_analysis *fits = nullptr;
    const msfreq_status status =
        fitter ? msfreq_fitter_analyse(fitter, nullptr, snapshot, nullptr, &fits, nullptr)
               : MSFREQ_ERROR_MEMORY;
    const char *name = msfreq_analysis_text(fits, "comparison/rule_model");
    *family = MSFREQ_CUBIC_CUT_OFF; /* if none has a rule, the fit of this one says why */
    if (name)
        msfreq_family_from_name(name, family, nullptr);
    msfreq_analysis_free(fits);
    msfreq_fitter_free(fitter);
    return status == MSFREQ_ERROR_MEMORY ? MSF_NO_MEMORY(error) : MSFREQ_OK;
}

static msfreq_status find_rule(msf_measured_growth *self, snapshot_rule *rule, msfreq_error *error)
{
    msfreq_fitter *fitter = msfreq_fitter_new();
    msfreq_analyser *analyser = msfreq_analyser_new();
    msfreq_fit *fit = nullptr;
    msfreq_attachment *attachment = nullptr;
    msfreq_status status = MSFREQ_ERROR_MEMORY;
    if (fitter && analyser)
        status =
            msfreq_fitter_fit(fitter, self->snapshot.dataset, rule->family, &fit, &rule->problem);
    if (status == MSFREQ_OK)
        status = msfreq_analyser_analyse(analyser, fit, &attachment, &rule->problem);
    if (status == MSFREQ_OK)
        status = msfreq_kernel_model_rates(&self->kernel, msfreq_fit_model(fit), rule->rates,
                                           MSF_MOST_KERNEL_BINS, &rule->exponent, &rule->problem);
    self->snapshot.has_model = status == MSFREQ_OK;
    if (status == MSFREQ_OK)
        self->snapshot.model = *msfreq_fit_model(fit);
    rule->nu = msfreq_attachment_exponent(attachment);
    msfreq_attachment_free(attachment);
    msfreq_fit_free(fit);
    msfreq_analyser_free(analyser);
    msfreq_fitter_free(fitter);
    return status == MSFREQ_ERROR_MEMORY ? MSF_NO_MEMORY(error) : MSFREQ_OK;
}

static json_t *json_snapshot(const msf_measured_growth *self, const snapshot_rule *rule)
{
    return json_pack("{s:s, s:o, s:o, s:o}", "model", msfreq_family_name(rule->family), "exponent",
                     msf_json_number(rule->exponent), "nu", msf_json_number(rule->nu), "error",
                     msf_json_text(self->snapshot.has_model ? nullptr : rule->problem.message));
}

static json_t *json_bins(const msf_measured_growth *self, const snapshot_rule *rule)
{
    json_t *bins = json_array();
    for (size_t i = 0; i < self->kernel.length; i++) {
        const msf_kernel_bin *bin = &self->kernel.bins[i];
        msf_json_append(
            &bins,
            json_pack("{s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "first",
                      msf_json_whole(bin->first), "last", msf_json_whole(bin->last), "degree",
                      msf_json_number(bin->degree), "attachments", msf_json_whole(bin->attachments),
                      "rate", msf_json_number(bin->rate), "lower", msf_json_number(self->lower[i]),
                      "upper", msf_json_number(self->upper[i]), "snapshot_rate",
                      msf_json_number(bin->snapshot_rate), "model_rate",
                      msf_json_number(self->snapshot.has_model ? rule->rates[i] : NAN)));
    }
    return bins;
}

static json_t *json_causes(unsigned causes)
{
    return json_pack("[s, s*, s*]", "degree", causes & MSF_BY_FITNESS ? "fitness" : nullptr,
                     causes & MSF_BY_AGE ? "age" : nullptr);
}

static void put_exponent(json_t **object, msf_exponent_estimate exponent)
{
    msf_json_put(object, "exponent", msf_json_number(exponent.value));
    msf_json_put(object, "standard_error", msf_json_number(exponent.standard_error));
    msf_json_put(object, "lower", msf_json_number(exponent.lower));
    msf_json_put(object, "upper", msf_json_number(exponent.upper));
}

static json_t *json_explanations(const msf_findings *findings)
{
    static const char *const NAMES[] = {"degree", "degree,fitness", "degree,age",
                                        "degree,fitness,age"};
    json_t *list = json_array();
    for (unsigned causes = 0; causes < MSF_EXPLANATIONS; causes++) {
        const msf_explanation *found = &findings->explanations[causes];
        if (!found->is_fitted)
            continue;
        json_t *object =
            json_pack("{s:s, s:o}", "name", NAMES[causes], "causes", json_causes(causes));
        put_exponent(&object, found->exponent);
        msf_json_put(&object, "fitness_spread",
                     msf_json_number(causes & MSF_BY_FITNESS ? found->fitness_spread : NAN));
        msf_json_put(&object, "ageing_exponent",
                     msf_json_number(causes & MSF_BY_AGE ? found->ageing_exponent : NAN));
        msf_json_put(&object, "log_likelihood", msf_json_number(found->log_likelihood));
        msf_json_put(&object, "bic", msf_json_number(found->bic));
        msf_json_put(&object, "is_power", json_boolean(!found->is_bent));
        msf_json_put(&object, "standing",
                     json_string(causes == findings->causes ? "chosen"
                                 : found->is_rival          ? "possible"
                                                            : "rejected"));
        msf_json_append(&list, object);
    }
    return list;
}

static json_t *json_fitness(const msf_findings *findings)
{
    const msf_explanation *found = &findings->explanations[findings->causes | MSF_BY_FITNESS];
    if (!found->is_fitted)
        return json_null();
    return json_pack("{s:b, s:o, s:b}", "chosen", findings->causes & MSF_BY_FITNESS, "spread",
                     msf_json_number(found->fitness_spread), "is_gamma", !found->is_mixed);
}

static json_t *json_ageing(const msf_findings *findings)
{
    const msf_explanation *found = &findings->explanations[findings->causes | MSF_BY_AGE];
    if (!found->is_fitted)
        return json_null();
    json_t *curve = json_array();
    for (size_t i = 0; i < findings->ageing_length; i++) {
        const msf_ageing_point *point = &findings->ageing[i];
        msf_json_append(&curve,
                        json_pack("{s:o, s:o, s:o, s:o}", "age", msf_json_number(point->age),
                                  "rate", msf_json_number(point->rate), "measured",
                                  msf_json_number(point->observed), "attachments",
                                  msf_json_whole((uint64_t)point->attachments)));
    }
    return json_pack("{s:b, s:o, s:o}", "chosen", findings->causes & MSF_BY_AGE, "exponent",
                     msf_json_number(found->ageing_exponent), "curve", curve);
}

static void put_windows(json_t **members, const msfreq_kernel *kernel)
{
    const msf_findings *findings = &kernel->findings;
    json_t *windows = json_array();
    for (size_t i = 0; i < findings->window_count; i++) {
        const msf_time_window *window = &findings->windows[i];
        json_t *object = json_pack("{s:o, s:o, s:o}", "start", msf_json_number(window->start),
                                   "end", msf_json_number(window->end), "attachments",
                                   msf_json_whole(window->attachments));
        put_exponent(&object, window->exponent);
        msf_json_append(&windows, object);
    }
    msf_json_put(members, "windows", windows);
    msf_json_put(members, "change",
                 findings->window_count == 0
                     ? json_null()
                     : json_pack("{s:o, s:o, s:b}", "statistic",
                                 msf_json_number(findings->change_statistic), "p_value",
                                 msf_json_number(findings->change_p_value), "changed",
                                 msf_exponent_changed(kernel)));
}

static void put_events(json_t **members, const msfreq_kernel *kernel)
{
    msf_json_put(members, "events", msf_json_whole(kernel->events));
    msf_json_put(members, "moments", msf_json_whole(kernel->moments));
    msf_json_put(members, "has_times", json_boolean(kernel->has_times));
    msf_json_put(members, "attachments", msf_json_whole(kernel->attachments));
    msf_json_put(members, "echoes", msf_json_whole(kernel->findings.echoes));
    msf_json_put(members, "arrivals",
                 msf_json_whole(kernel->events - kernel->attachments - kernel->removals));
    msf_json_put(members, "removals", msf_json_whole(kernel->removals));
    msf_json_put(members, "period",
                 json_pack("{s:o, s:o, s:b, s:o, s:o}", "start",
                           msf_json_number(kernel->first_time), "end",
                           msf_json_number(kernel->last_time), "has_dates", kernel->has_dates,
                           "earlier_events", msf_json_whole(kernel->earlier_events),
                           "initial_items", msf_json_whole(kernel->initial_items)));
    msf_json_put(members, "dataset", msf_json_dataset(kernel->snapshot, nullptr));
}

static json_t *json_growth(const msf_measured_growth *self, const snapshot_rule *rule)
{
    const msfreq_kernel *kernel = &self->kernel;
    const msf_findings *findings = &kernel->findings;
    const msf_explanation *chosen = &findings->explanations[findings->causes];
    json_t *members = json_pack("{s:s, s:o}", "finding", msf_growth_finding(kernel), "causes",
                                json_causes(findings->causes));
    put_exponent(&members,
                 (msf_exponent_estimate){chosen->exponent.value, chosen->exponent.standard_error,
                                         findings->lower, findings->upper});
    msf_json_put(&members, "confidence", msf_json_number(MSF_GROWTH_CONFIDENCE));
    msf_json_put(&members, "separated", json_boolean(msf_causes_are_separated(kernel)));
    msf_json_put(&members, "is_power", json_boolean(!chosen->is_bent));
    msf_json_put(&members, "is_steady", json_boolean(!findings->is_average));
    msf_json_put(&members, "untied_exponent",
                 msf_json_number(findings->has_coarse_times ? findings->untied_exponent : NAN));
    put_events(&members, kernel);
    msf_json_put(&members, "explanations", json_explanations(findings));
    msf_json_put(&members, "fitness", json_fitness(findings));
    msf_json_put(&members, "ageing", json_ageing(findings));
    put_windows(&members, kernel);
    msf_json_put(&members, "snapshot", json_snapshot(self, rule));
    msf_json_put(&members, "kernel", json_bins(self, rule));
    return members;
}

msfreq_status msfreq_kernel_analyse(const msfreq_kernel *kernel, const char *model,
                                    msfreq_analysis **analysis, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(analysis);
    MSF_REQUIRE_POINTER(kernel);
    snapshot_rule rule = {.exponent = NAN};
    MSF_TRY(model ? msfreq_family_from_name(model, &rule.family, error)
                  : choose_family(kernel->snapshot, &rule.family, error));
    msf_measured_growth *self = msf_measured_growth_new(kernel);
    if (!self)
        return MSF_NO_MEMORY(error);
    const msf_views views = msf_growth_views(self);
    json_t *members =
        find_rule(self, &rule, error) == MSFREQ_OK ? json_growth(self, &rule) : nullptr;
    msf_text verdict = {};
    msf_write_growth_verdict(kernel, &verdict);
    return msf_analysis_new(members, &verdict, views, analysis, error);
}
