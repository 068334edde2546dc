/* Reading an analysis: its text, its views and its models. */
#include "glue.h"

#include <R_ext/Altrep.h>
#include <string.h>

SEXP r_analysis_from_json(SEXP json)
{
    const char *text = text_in(json);
    RETURN_MADE(analysis, msfreq_analysis_from_json, text, strlen(text));
}

SEXP r_analysis_text(SEXP analysis, SEXP is_json)
{
    return text_from((Rf_asLogical(is_json) ? msfreq_analysis_json
                                            : msfreq_analysis_verdict)(analysis_in(analysis)));
}

SEXP r_view_names(SEXP analysis)
{
    uint64_t count = 0;
    while (msfreq_analysis_view_name(analysis_in(analysis), count))
        count++;
    SEXP names = PROTECT(Rf_allocVector(STRSXP, (R_xlen_t)count));
    for (uint64_t i = 0; i < count; i++)
        SET_STRING_ELT(names, (R_xlen_t)i,
                       Rf_mkChar(msfreq_analysis_view_name(analysis_in(analysis), i)));
    UNPROTECT(1);
    return names;
}

static SEXP series_from(const msfreq_view *view, uint64_t index)
{
    static const char *const STYLES[] = {"raw", "steps", "estimate", "curve", "guide"};
    const char *name;
    msfreq_series_style style;
    uint32_t colour;
    uint64_t length;
    check(msfreq_view_series(view, index, &name, &style, &colour, &length, failure));
    SEXP series = PROTECT(Rf_mkNamed(
        VECSXP, (const char *[]){"name", "style", "colour", "x", "y", "low", "high", ""}));
    SET_VECTOR_ELT(series, 0, text_from(name));
    SET_VECTOR_ELT(series, 1, text_from(STYLES[style]));
    *put_numbers(series, 2, 1) = colour;
    check(msfreq_view_points(view, index, put_numbers(series, 3, length),
                             put_numbers(series, 4, length), put_numbers(series, 5, length),
                             put_numbers(series, 6, length), length, failure));
    UNPROTECT(1);
    return series;
}

/* `subject` is an analysis or a dataset. */
SEXP r_view(SEXP subject, SEXP name)
{
    static const char *PARTS[] = {"y_limit", "series",  "caption", "x_label",
                                  "y_label", "x_scale", "y_scale", ""};
    msfreq_view *view = NULL;
    check(is_kind(subject, "dataset")
              ? msfreq_dataset_view(dataset_in(subject), text_in(name), &view, failure)
              : msfreq_analysis_view(analysis_in(subject), text_in(name), &view, failure));
    PROTECT(own_view(view));
    SEXP copy = PROTECT(Rf_mkNamed(VECSXP, PARTS));
    *put_numbers(copy, 0, 1) = msfreq_view_y_limit(view);
    SEXP series =
        SET_VECTOR_ELT(copy, 1, Rf_allocVector(VECSXP, (R_xlen_t)msfreq_view_length(view)));
    for (R_xlen_t i = 0; i < Rf_xlength(series); i++)
        SET_VECTOR_ELT(series, i, series_from(view, (uint64_t)i));
    for (R_xlen_t i = 2; *PARTS[i]; i++)
        SET_VECTOR_ELT(copy, i, text_from(msfreq_view_text(view, PARTS[i])));
    UNPROTECT(2);
    return copy;
}

SEXP r_free_parameters(SEXP name)
{
    msfreq_family family;
    check(msfreq_family_from_name(text_in(name), &family, failure));
    return Rf_ScalarInteger((int)msfreq_family_free_parameters(family));
}

SEXP r_model(SEXP analysis, SEXP name)
{
    RETURN_MADE(model, msfreq_analysis_model, analysis_in(analysis), text_in(name));
}

/* `quantity` is a msfreq_quantity, or NA for quantiles. */
SEXP r_evaluate(SEXP model, SEXP quantity, SEXP values)
{
    const uint64_t length = length_of(values);
    SEXP results = PROTECT(Rf_allocVector(REALSXP, (R_xlen_t)length));
    check(Rf_asInteger(quantity) == NA_INTEGER
              ? msfreq_model_quantiles_real(model_in(model), reals_in(values), length,
                                            REAL(results), failure)
              : msfreq_model_evaluate_real(model_in(model), (msfreq_quantity)Rf_asInteger(quantity),
                                           reals_in(values), length, REAL(results), failure));
    UNPROTECT(1);
    return results;
}

SEXP r_sample(SEXP model, SEXP seed, SEXP count)
{
    SEXP draws = PROTECT(Rf_allocVector(REALSXP, (R_xlen_t)whole_in(count)));
    check(msfreq_model_sample_real(model_in(model), whole_in(seed), REAL(draws), length_of(draws),
                                   failure));
    UNPROTECT(1);
    return draws;
}

/* A keepsake holds live handles, which R cannot save. It is an empty ALTREP vector, because only
 * those are told when they are being saved. It then calls a function for plain values to save, and
 * those come back in its place. */
static R_altrep_class_t keepsake_class;

static R_xlen_t no_length(SEXP keepsake)
{
    (void)keepsake;
    return 0;
}

static void *no_bytes(SEXP keepsake, Rboolean is_written)
{
    (void)keepsake;
    (void)is_written;
    return &keepsake_class;
}

static SEXP the_same(SEXP keepsake, Rboolean is_deep)
{
    (void)is_deep;
    return keepsake;
}

static SEXP values_to_save(SEXP keepsake)
{
    SEXP call = PROTECT(Rf_lang2(R_altrep_data2(keepsake), R_altrep_data1(keepsake)));
    SEXP values = Rf_eval(call, R_BaseEnv);
    UNPROTECT(1);
    return values;
}

static SEXP saved_values(SEXP class, SEXP values, SEXP attributes, int is_object, int levels)
{
    (void)class;
    (void)attributes;
    (void)is_object;
    (void)levels;
    return values;
}

void register_keepsakes(DllInfo *library)
{
    keepsake_class = R_make_altraw_class("keepsake", "msfreq", library);
    R_set_altrep_Length_method(keepsake_class, no_length);
    R_set_altvec_Dataptr_method(keepsake_class, no_bytes);
    R_set_altrep_Duplicate_method(keepsake_class, the_same);
    R_set_altrep_Serialized_state_method(keepsake_class, values_to_save);
    R_set_altrep_UnserializeEX_method(keepsake_class, saved_values);
}

SEXP r_keepsake(SEXP handles, SEXP save)
{
    return R_new_altrep(keepsake_class, handles, save);
}

SEXP r_kept(SEXP keepsake)
{
    return ALTREP(keepsake) && R_altrep_inherits(keepsake, keepsake_class)
               ? R_altrep_data1(keepsake)
               : keepsake;
}
