/* From an analysis of growth back to a process. */
#include "analysis/analysis.h"
#include "growth/simulator.h"

static constexpr double LONGEST_TABLE = 1e6; /* of rates; the last holds for larger degrees */

static double member(const json_t *array, size_t index, const char *key)
{
    const json_t *value = json_object_get(json_array_get(array, index), key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static bool is_positive(double value)
{
    return value > 0 && isfinite(value);
}

static msfreq_status read_ageing(const msfreq_analysis *growth, msf_traits *traits,
                                 msfreq_error *error)
{
    const json_t *curve = msf_json_find(growth->document, "ageing/curve");
    const double steps_a_time = (msfreq_analysis_number(growth, "events") - 1) /
                                (msfreq_analysis_number(growth, "period/end") -
                                 msfreq_analysis_number(growth, "period/start"));
    traits->curve_length = MSF_MIN(json_array_size(curve), MSF_MOST_CURVE_AGES);
    for (size_t i = 0; i < traits->curve_length; i++) {
        const msf_curve_point point = {log(member(curve, i, "age") * steps_a_time),
                                       log(member(curve, i, "rate"))};
        MSF_REQUIRE(isfinite(point.log_age) && point.log_rate > -200 && point.log_rate < log(1e6) &&
                        (i == 0 || point.log_age > traits->curve[i - 1].log_age),
                    "its curve of ageing cannot be regrown: the ages must rise, and the rates be "
                    "positive and below a million");
        traits->curve[i] = point;
    }
    return MSFREQ_OK;
}

/* The rates run straight between the bins, on logarithmic axes. */
static msfreq_status set_binned_kernel(msfreq_simulator *simulator, const json_t *bins, double beta,
                                       msfreq_error *error)
{
    const size_t count = json_array_size(bins);
    const double last = member(bins, count - 1, "degree");
    MSF_REQUIRE(count >= 2 && is_positive(last), "its kernel has too few bins to be regrown");
    const size_t length = (size_t)fmin(ceil(last), LONGEST_TABLE);
    double *rates = msf_allocate(length, sizeof *rates);
    if (!rates)
        return MSF_NO_MEMORY(error);
    for (size_t bin = 0, degree = 1; degree <= length; degree++) {
        while (bin + 2 < count && member(bins, bin + 1, "degree") < (double)degree)
            bin++;
        const double from = member(bins, bin, "degree"), rate = member(bins, bin, "rate");
        const double slope =
            log(member(bins, bin + 1, "rate") / rate) / log(member(bins, bin + 1, "degree") / from);
        rates[degree - 1] = rate * pow(fmax((double)degree / from, 1), slope);
    }
    const msfreq_status status =
        msfreq_simulator_set_table_kernel(simulator, rates, length, beta, error);
    free(rates);
    return status;
}

msfreq_status msfreq_simulator_set_measured(msfreq_simulator *simulator,
                                            const msfreq_analysis *growth, msfreq_error *error)
{
    MSF_TRY(msf_simulator_require_unstarted(simulator, error));
    MSF_REQUIRE_POINTER(growth);
    const json_t *document = growth->document;
    MSF_REQUIRE(json_object_get(document, "explanations"), "it is not an analysis of growth");
    msfreq_simulator checked = {}; /* so that a refusal changes nothing */
    if (json_is_true(msf_json_find(document, "fitness/chosen"))) {
        const bool is_mixed = json_is_false(msf_json_find(document, "fitness/is_gamma"));
        MSF_TRY(msfreq_simulator_set_fitness(
            &checked, is_mixed ? MSFREQ_FITNESS_LOG_NORMAL : MSFREQ_FITNESS_GAMMA,
            msfreq_analysis_number(growth, "fitness/spread"), error));
    }
    if (json_is_true(msf_json_find(document, "ageing/chosen")))
        MSF_TRY(read_ageing(growth, &checked.traits, error));
    const double attachments = msfreq_analysis_number(growth, "attachments");
    const double arrivals = msfreq_analysis_number(growth, "arrivals");
    const double beta = arrivals / (arrivals + attachments);
    if (json_is_false(json_object_get(document, "is_power")))
        MSF_TRY(set_binned_kernel(simulator, json_object_get(document, "kernel"), beta, error));
    else
        MSF_TRY(msfreq_simulator_set_power_kernel(
            simulator, msfreq_analysis_number(growth, "exponent"), 0, beta, error));
    simulator->traits = checked.traits;
    return MSFREQ_OK;
}
