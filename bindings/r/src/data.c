/* Datasets and events, from vectors and from files. */
#include "glue.h"

#include <stdlib.h>
#include <string.h>

enum {
    SMALL_INTEGERS = 1 << 12,
    LANES = 4 /* tallies for each value, so that a run of one value does not wait on itself */
};

/* The library takes no 32-bit integers. Most are small, so tallying those saves a wide copy. */
static msfreq_status from_integers(SEXP values, int32_t real, msfreq_dataset **made)
{
    const uint64_t length = length_of(values), slots = length < SMALL_INTEGERS ? 0 : SMALL_INTEGERS;
    const int *integers = INTEGER_RO(values);
    uint64_t *tally = memset(room_for_wholes(LANES * slots), 0, LANES * slots * sizeof *tally),
             rows = 0;
    double *listed = malloc((length + 1) * sizeof *listed); /* only what is written is paged in */
    double *counts = malloc((length + 1) * sizeof *counts);
    for (uint64_t i = 0; listed && counts && i < length; i++) {
        if ((unsigned)integers[i] < slots) {
            tally[LANES * (uint64_t)integers[i] + i % LANES]++;
        } else {
            listed[rows] = integers[i] == NA_INTEGER ? NA_REAL : integers[i];
            counts[rows++] = 1;
        }
    }
    for (uint64_t value = 0; listed && counts && value < slots; value++) {
        uint64_t count = 0;
        for (uint64_t lane = 0; lane < LANES; lane++)
            count += tally[LANES * value + lane];
        if (count) {
            listed[rows] = (double)value;
            counts[rows++] = (double)count;
        }
    }
    const bool has_memory = listed && counts;
    const msfreq_status status =
        msfreq_dataset_from_values(listed, counts, rows, real, made, failure);
    free(listed);
    free(counts);
    if (!has_memory)
        Rf_error("out of memory");
    return status;
}

SEXP r_dataset_from(SEXP values, SEXP counts, SEXP real)
{
    msfreq_dataset *made = NULL;
    check(TYPEOF(values) == INTSXP && Rf_isNull(counts)
              ? from_integers(values, Rf_asLogical(real), &made)
              : msfreq_dataset_from_values(reals_in(values), reals_in(counts), length_of(values),
                                           Rf_asLogical(real), &made, failure));
    return own_dataset(made);
}

SEXP r_dataset_from_classes(SEXP lower, SEXP upper, SEXP counts, SEXP real)
{
    RETURN_MADE(dataset, msfreq_dataset_from_classes, reals_in(lower), reals_in(upper),
                reals_in(counts), length_of(lower), Rf_asLogical(real));
}

SEXP r_dataset_shift(SEXP dataset, SEXP shift)
{
    RETURN_MADE(dataset, msfreq_dataset_shift, dataset_in(dataset), Rf_asInteger(shift));
}

SEXP r_dataset_top_code(SEXP dataset)
{
    RETURN_MADE(dataset, msfreq_dataset_top_code, dataset_in(dataset));
}

SEXP r_dataset_table(SEXP dataset)
{
    const uint64_t rows = msfreq_dataset_rows(dataset_in(dataset));
    SEXP table = PROTECT(Rf_mkNamed(VECSXP, (const char *[]){"value", "upper", "count", ""}));
    check(msfreq_dataset_values(dataset_in(dataset), put_numbers(table, 0, rows),
                                put_numbers(table, 1, rows), put_numbers(table, 2, rows), rows,
                                failure));
    UNPROTECT(1);
    return table;
}

SEXP r_dataset_facts(SEXP dataset)
{
    const uint32_t traits = msfreq_dataset_traits(dataset_in(dataset));
    SEXP facts = PROTECT(Rf_mkNamed(VECSXP, (const char *[]){"zeros", "real", "classes", ""}));
    *put_numbers(facts, 0, 1) = (double)msfreq_dataset_zeros(dataset_in(dataset));
    SET_VECTOR_ELT(facts, 1, Rf_ScalarLogical((traits & MSFREQ_DATASET_REAL) != 0));
    SET_VECTOR_ELT(facts, 2, Rf_ScalarLogical((traits & MSFREQ_DATASET_CLASSES) != 0));
    UNPROTECT(1);
    return facts;
}

static SEXP source_of(SEXP inputs)
{
    SEXP source = PROTECT(own_source(msfreq_source_new()));
    if (TYPEOF(inputs) == RAWSXP)
        check(msfreq_source_add_memory(source_in(source), "the table", RAW(inputs),
                                       length_of(inputs), failure));
    for (R_xlen_t i = 0; TYPEOF(inputs) == STRSXP && i < Rf_xlength(inputs); i++)
        check(msfreq_source_add_file(source_in(source), Rf_translateChar(STRING_ELT(inputs, i)),
                                     failure));
    UNPROTECT(1);
    return source;
}

static void put_skipped(SEXP account, const msfreq_reading *reading)
{
    /* In the order in which warn_of_skipped() in R names them. */
    static const msfreq_skip MAYBE_DATA[] = {MSFREQ_SKIP_TITLE, MSFREQ_SKIP_MISSING,
                                             MSFREQ_SKIP_TOTAL, MSFREQ_SKIP_COMMENTED_ROW,
                                             MSFREQ_SKIP_LONE_NODE};
    const R_xlen_t reasons = sizeof MAYBE_DATA / sizeof *MAYBE_DATA;
    double *rows = put_numbers(account, 2, (uint64_t)reasons);
    SEXP places = SET_VECTOR_ELT(account, 3, Rf_allocVector(STRSXP, reasons));
    for (R_xlen_t i = 0; i < reasons; i++) {
        rows[i] = (double)msfreq_reading_skipped(reading, MAYBE_DATA[i]);
        SET_STRING_ELT(places, i, Rf_mkChar(msfreq_reading_first_skipped(reading, MAYBE_DATA[i])));
    }
}

/* `inputs` are paths, or the bytes of one file. */
SEXP r_read(SEXP reader, SEXP inputs, SEXP as_events)
{
    SEXP account =
        PROTECT(Rf_mkNamed(VECSXP, (const char *[]){"handle", "column", "skipped", "places", ""}));
    const msfreq_source *source = source_in(PROTECT(source_of(inputs)));
    msfreq_reading *reading = NULL;
    msfreq_events *events = NULL;
    msfreq_dataset *dataset = NULL;
    check(Rf_asLogical(as_events)
              ? msfreq_reader_read_events(reader_in(reader), source, &events, &reading, failure)
              : msfreq_reader_read(reader_in(reader), source, &reading, failure));
    SEXP owner = PROTECT(own_reading(reading));
    if (!events)
        check(msfreq_reading_dataset(reading, MSFREQ_DEGREE_DEFAULT, &dataset, failure));
    SET_VECTOR_ELT(account, 0, events ? own_events(events) : own_dataset(dataset));
    SET_VECTOR_ELT(account, 1, text_from(msfreq_reading_column(reading)));
    put_skipped(account, reading);
    /* It holds every key, and R's collector cannot see how much memory that is. */
    R_ClearExternalPtr(owner);
    msfreq_reading_free(reading);
    UNPROTECT(3);
    return account;
}

SEXP r_events_from(SEXP sources, SEXP targets, SEXP times, SEXP is_directed)
{
    const uint64_t length = length_of(targets);
    if (Rf_isNull(sources)) {
        RETURN_MADE(events, msfreq_events_from_items, wholes_in(targets), reals_in(times), length);
    }
    RETURN_MADE(
        events,
        (Rf_asLogical(is_directed) ? msfreq_events_from_directed_links : msfreq_events_from_links),
        wholes_in(sources), wholes_in(targets), reals_in(times), length);
}
