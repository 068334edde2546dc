/* The calls that make an analysis. */
#include "glue.h"

#include <string.h>

SEXP r_fit(SEXP fitter, SEXP analyser, SEXP dataset, SEXP name)
{
    RETURN_MADE(analysis, msfreq_fitter_analyse, fitter_in(fitter), analyser_in(analyser),
                dataset_in(dataset), text_in(name));
}

SEXP r_tail(SEXP fitter, SEXP dataset, SEXP name, SEXP items)
{
    RETURN_MADE(analysis, msfreq_fitter_analyse_tail, fitter_in(fitter), dataset_in(dataset),
                text_in(name), whole_in(items));
}

SEXP r_compare(SEXP fitter, SEXP first, SEXP first_name, SEXP second, SEXP second_name)
{
    RETURN_MADE(analysis, msfreq_fitter_analyse_difference, fitter_in(fitter), dataset_in(first),
                text_in(first_name), dataset_in(second), text_in(second_name));
}

SEXP r_vocabulary(SEXP fitter, SEXP dataset, SEXP name, SEXP scales)
{
    RETURN_MADE(analysis, msfreq_fitter_analyse_vocabulary, fitter_in(fitter), dataset_in(dataset),
                text_in(name), reals_in(scales), length_of(scales));
}

static SEXP counter_of(SEXP keys, SEXP degrees)
{
    SEXP counter = PROTECT(own_counter(msfreq_counter_new()));
    const uint64_t *weights = wholes_in(degrees);
    for (R_xlen_t i = 0; i < Rf_xlength(keys); i++) {
        const char *key = Rf_translateCharUTF8(STRING_ELT(keys, i));
        check(msfreq_counter_add_strings(counter_in(counter), key, (uint64_t[]){0, strlen(key)},
                                         weights + i, 1, failure));
    }
    UNPROTECT(1);
    return counter;
}

SEXP r_measure(SEXP analyser, SEXP events, SEXP initial_keys, SEXP initial_degrees)
{
    SEXP initial =
        PROTECT(Rf_isNull(initial_keys) ? R_NilValue : counter_of(initial_keys, initial_degrees));
    msfreq_kernel *kernel = NULL;
    check(msfreq_analyser_measure_from(analyser_in(analyser), events_in(events),
                                       counter_in(initial), &kernel, failure));
    UNPROTECT(1);
    return own_kernel(kernel);
}

SEXP r_kernel_analyse(SEXP kernel, SEXP model)
{
    RETURN_MADE(analysis, msfreq_kernel_analyse, kernel_in(kernel), text_in(model));
}

SEXP r_kernel_fitness(SEXP pointer)
{
    const msfreq_kernel *kernel = kernel_in(pointer);
    const uint64_t items = msfreq_kernel_items(kernel), size = msfreq_kernel_key_bytes(kernel);
    if (items == 0)
        return R_NilValue;
    SEXP table = PROTECT(Rf_mkNamed(VECSXP, (const char *[]){"key", "fitness", "attachments", ""}));
    uint64_t *attachments = room_for_wholes(items), *offsets = room_for_wholes(items + 1);
    char *bytes = R_alloc(size + 1, 1);
    check(msfreq_kernel_fitness(kernel, put_numbers(table, 1, items), attachments, items, bytes,
                                size, offsets, failure));
    SET_VECTOR_ELT(table, 2, numbers_from(attachments, items));
    SEXP keys = SET_VECTOR_ELT(table, 0, Rf_allocVector(STRSXP, (R_xlen_t)items));
    for (uint64_t i = 0; i < items; i++)
        SET_STRING_ELT(
            keys, (R_xlen_t)i,
            Rf_mkCharLenCE(bytes + offsets[i], (int)(offsets[i + 1] - offsets[i]), CE_UTF8));
    UNPROTECT(1);
    return table;
}

SEXP r_simulate(SEXP simulator, SEXP steps, SEXP followed)
{
    RETURN_MADE(analysis, msfreq_simulator_analyse, simulator_in(simulator), whole_in(steps),
                wholes_in(followed), length_of(followed));
}

SEXP r_advance_links(SEXP simulator, SEXP steps)
{
    const uint64_t room = msfreq_simulator_links_ahead(simulator_in(simulator), whole_in(steps));
    if (room > (uint64_t)R_XLEN_T_MAX)
        Rf_errorcall(R_NilValue, "that is too many links to list");
    uint64_t *sources = room_for_wholes(room), *targets = room_for_wholes(room), length;
    check(msfreq_simulator_advance_links(simulator_in(simulator), whole_in(steps), sources, targets,
                                         room, &length, failure));
    SEXP links = PROTECT(Rf_mkNamed(VECSXP, (const char *[]){"from", "to", ""}));
    SET_VECTOR_ELT(links, 0, numbers_from(sources, length));
    SET_VECTOR_ELT(links, 1, numbers_from(targets, length));
    UNPROTECT(1);
    return links;
}

SEXP r_degrees(SEXP simulator)
{
    const uint64_t items = msfreq_simulator_items(simulator_in(simulator));
    uint64_t *degrees = room_for_wholes(items);
    check(msfreq_simulator_degrees(simulator_in(simulator), degrees, items, failure));
    return numbers_from(degrees, items);
}

SEXP r_market(SEXP market)
{
    RETURN_MADE(analysis, msfreq_market_analyse, market_in(market), 0);
}
