/* The handles that hold settings. R has checked the type of each value, and the library checks its
 * range. */
#include "glue.h"

#include <string.h>

#define RETURN_NEW_IF_NAMED(kind)                                                                  \
    if (strcmp(name, #kind) == 0) {                                                                \
        msfreq_##kind *made = msfreq_##kind##_new();                                               \
        msfreq_##kind##_set_progress(made, report_progress, NULL, NULL);                           \
        return own_##kind(made);                                                                   \
    }

SEXP r_new_settings(SEXP kind)
{
    const char *name = text_in(kind);
    RETURN_NEW_IF_NAMED(reader)
    RETURN_NEW_IF_NAMED(fitter)
    RETURN_NEW_IF_NAMED(analyser)
    RETURN_NEW_IF_NAMED(simulator)
    RETURN_NEW_IF_NAMED(market)
    Rf_error("there are no settings called %s", name);
}

#define SET(setter, ...)                                                                           \
    if (strcmp(name, #setter) == 0)                                                                \
    return SETTER(setter)(self, __VA_ARGS__, failure)
#define TEXT text_in(value)
#define WHOLE whole_in(value)
#define SMALL Rf_asInteger(value)
#define THREADS (uint32_t)(WHOLE < UINT32_MAX ? WHOLE : UINT32_MAX)
#define NUMBER Rf_asReal(value)
#define NUMBERS reals_in(value), length_of(value)
#define AT(place) REAL_ELT(value, place)
#define WHOLE_AT(place) wholes_in(value)[place]

static msfreq_status unknown(const char *name)
{
    Rf_error("there is no setting called %s", name);
}

static msfreq_status set_reader(msfreq_reader *self, const char *name, SEXP value)
{
#define SETTER(setter) msfreq_reader_set_##setter
    SET(format, (msfreq_format)SMALL);
    SET(degree, (msfreq_degree)SMALL);
    SET(graph, (msfreq_graph)SMALL);
    SET(header, (msfreq_header)SMALL);
    SET(column, TEXT);
    SET(weight, TEXT);
    SET(from, TEXT);
    SET(to, TEXT);
    SET(time, TEXT);
    SET(delimiter, TEXT);
    SET(decimal, TEXT);
    SET(encoding, TEXT);
    SET(drop_loops, SMALL);
    SET(unique, SMALL);
    SET(real, SMALL);
    SET(keep_totals, SMALL);
    SET(literal, SMALL);
    SET(unit, NUMBER);
    SET(skip, WHOLE);
    SET(memory_limit, WHOLE);
    SET(threads, THREADS);
    return unknown(name);
#undef SETTER
}

static const msfreq_family *families_in(SEXP names)
{
    msfreq_family *families = (msfreq_family *)R_alloc(length_of(names) + 1, sizeof *families);
    for (R_xlen_t i = 0; i < Rf_xlength(names); i++)
        check(msfreq_family_from_name(CHAR(STRING_ELT(names, i)), &families[i], failure));
    return families;
}

static const msfreq_binner *binner_with(double ratio)
{
    msfreq_binner *binner = binner_in(own_binner(msfreq_binner_new()));
    check(msfreq_binner_set_ratio(binner, ratio, failure));
    return binner; /* it is copied before R next collects garbage */
}

static msfreq_status set_fitter(msfreq_fitter *self, const char *name, SEXP value)
{
#define SETTER(setter) msfreq_fitter_set_##setter
    SET(families, families_in(value), length_of(value));
    SET(method, (msfreq_method)SMALL);
    SET(binner, binner_with(NUMBER));
    SET(paper, SMALL);
    SET(constrained, SMALL);
    SET(xmin_real, NUMBER);
    SET(xmin_search_real, AT(0), AT(1));
    SET(xmax_real, NUMBER);
    SET(replicates, WHOLE_AT(0), (uint32_t)AT(1));
    SET(level, NUMBER);
    SET(exceed, NUMBERS);
    SET(quantile, NUMBERS);
    SET(seed, WHOLE);
    SET(threads, THREADS);
    return unknown(name);
#undef SETTER
}

static msfreq_status set_analyser(msfreq_analyser *self, const char *name, SEXP value)
{
#define SETTER(setter) msfreq_analyser_set_##setter
    SET(jmin, WHOLE);
    SET(causes, TEXT);
    SET(since, TEXT);
    SET(until, TEXT);
    SET(windows, WHOLE);
    SET(threads, THREADS);
    return unknown(name);
#undef SETTER
}

static msfreq_status set_simulator(msfreq_simulator *self, const char *name, SEXP value)
{
#define SETTER(setter) msfreq_simulator_set_##setter
    SET(mixed, AT(0), AT(1));
    SET(copying, AT(0), (uint64_t)AT(1));
    SET(power_kernel, AT(0), AT(1), AT(2));
    SET(table_kernel, reals_in(value) + 1, length_of(value) - 1, AT(0));
    SET(barabasi_albert, (uint64_t)AT(0), AT(1), AT(2));
    SET(start, (msfreq_start_graph)AT(0), WHOLE_AT(1));
    SET(repeats, SMALL);
    SET(independent, NUMBER);
    SET(model_kernel, model_in(value));
    SET(measured, analysis_in(value));
    SET(fitness, (msfreq_fitness_law)AT(0), AT(1));
    SET(ageing, AT(0), AT(1));
    SET(keep_items, SMALL);
    SET(seed, WHOLE);
    return unknown(name);
#undef SETTER
}

static msfreq_status set_market(msfreq_market *self, const char *name, SEXP value)
{
#define SETTER(setter) msfreq_market_set_##setter
    if (strcmp(name, "appeals") == 0)
        return msfreq_market_set_items(self, NUMBERS, failure);
    SET(items, NULL, WHOLE);
    SET(worlds, WHOLE);
    SET(visitors, WHOLE);
    SET(feedback, NUMBER);
    SET(seed, WHOLE);
    return unknown(name);
#undef SETTER
}

SEXP r_set(SEXP handle, SEXP setter, SEXP value)
{
    const char *name = text_in(setter);
    check(is_kind(handle, "reader")      ? set_reader(reader_in(handle), name, value)
          : is_kind(handle, "fitter")    ? set_fitter(fitter_in(handle), name, value)
          : is_kind(handle, "analyser")  ? set_analyser(analyser_in(handle), name, value)
          : is_kind(handle, "simulator") ? set_simulator(simulator_in(handle), name, value)
                                         : set_market(market_in(handle), name, value));
    return R_NilValue;
}
