#include "analysis/analysis.h"

json_t *msf_json_verdict(const msf_text *verdict)
{
    if (verdict->failed)
        return nullptr;
    const size_t length = verdict->length;
    return length ? json_stringn(verdict->bytes, length - (verdict->bytes[length - 1] == '\n'))
                  : json_string("");
}

static int append_bytes(const char *bytes, size_t length, void *context)
{
    msf_text *text = context;
    text->failed |= !msf_reserve(&text->bytes, &text->capacity, text->length + length + 1, 1);
    if (text->failed)
        return -1;
    memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
    return 0;
}

/* json_dumps would go on without a key that it had no memory to write. */
static char *dump(const json_t *document)
{
    msf_text text = {};
    if (json_dump_callback(document, append_bytes, &text, JSON_INDENT(2)) == 0 && !text.failed)
        return text.bytes;
    free(text.bytes);
    return nullptr;
}

static msfreq_status take_document(json_t *document, msf_views views, msfreq_analysis **analysis,
                                   msfreq_error *error)
{
    msfreq_analysis *made = document ? malloc(sizeof *made) : nullptr;
    if (!made) {
        json_decref(document);
        if (views.release)
            views.release(views.source);
        return MSF_NO_MEMORY(error);
    }
    *made = (msfreq_analysis){document, dump(document), views};
    if (!made->json) {
        msfreq_analysis_free(made);
        return MSF_NO_MEMORY(error);
    }
    *analysis = made;
    return MSFREQ_OK;
}

msfreq_status msf_analysis_new(json_t *members, msf_text *verdict, msf_views views,
                               msfreq_analysis **analysis, msfreq_error *error)
{
    json_t *document = json_pack("{s:i, s:s, s:o}", "format_version", MSF_FORMAT_VERSION, "version",
                                 msfreq_version(), "verdict", msf_json_verdict(verdict));
    free(verdict->bytes);
    *verdict = (msf_text){};
    if (json_object_update_new(document, members) != 0) {
        json_decref(document);
        document = nullptr;
    }
    return take_document(document, views, analysis, error);
}

static msfreq_status check_version(const json_t *document, msfreq_error *error)
{
    const json_int_t version = json_integer_value(json_object_get(document, "format_version"));
    if (json_is_array(document))
        return MSF_FAIL(error, MSFREQ_ERROR_PARSE, "it holds several datasets; save one alone");
    if (version < 1)
        return MSF_FAIL(error, MSFREQ_ERROR_PARSE, "it is not the output of an analysis by msfreq");
    if (version > MSF_FORMAT_VERSION)
        return MSF_FAIL(error, MSFREQ_ERROR_PARSE,
                        "it was saved by a later version of msfreq than %s", msfreq_version());
    return MSFREQ_OK;
}

msfreq_status msfreq_analysis_from_json(const char *json, uint64_t length,
                                        msfreq_analysis **analysis, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(analysis);
    MSF_REQUIRE_POINTER(json);
    json_error_t problem;
    json_t *document = json_loadb(json, length, 0, &problem);
    if (!document && (!problem.text[0] || json_error_code(&problem) == json_error_out_of_memory))
        return MSF_NO_MEMORY(error);
    if (!document)
        return MSF_FAIL(error, MSFREQ_ERROR_PARSE, "this is not JSON: %s, on line %d", problem.text,
                        problem.line);
    const msfreq_status status = check_version(document, error);
    if (status == MSFREQ_OK)
        return take_document(document, (msf_views){}, analysis, error);
    json_decref(document);
    return status;
}

void msfreq_analysis_free(msfreq_analysis *analysis)
{
    if (!analysis)
        return;
    if (analysis->views.release)
        analysis->views.release(analysis->views.source);
    json_decref(analysis->document);
    free(analysis->json);
    free(analysis);
}

static json_t *find(const msfreq_analysis *analysis, const char *path)
{
    return analysis && path ? msf_json_find(analysis->document, path) : nullptr;
}

const char *msfreq_analysis_verdict(const msfreq_analysis *analysis)
{
    const char *verdict = msfreq_analysis_text(analysis, "comparison/verdict");
    if (!verdict)
        verdict = msfreq_analysis_text(analysis, "verdict");
    return verdict || !analysis ? verdict : "";
}

const char *msfreq_analysis_json(const msfreq_analysis *analysis)
{
    return analysis ? analysis->json : nullptr;
}

double msfreq_analysis_number(const msfreq_analysis *analysis, const char *path)
{
    const json_t *value = find(analysis, path);
    if (json_is_boolean(value))
        return json_is_true(value);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

const char *msfreq_analysis_text(const msfreq_analysis *analysis, const char *path)
{
    return json_string_value(find(analysis, path));
}

uint64_t msfreq_analysis_length(const msfreq_analysis *analysis, const char *path)
{
    return json_array_size(find(analysis, path));
}

const char *msfreq_analysis_view_name(const msfreq_analysis *analysis, uint64_t index)
{
    return analysis && index < analysis->views.count ? analysis->views.makers[index].name : nullptr;
}

msfreq_status msfreq_analysis_view(const msfreq_analysis *analysis, const char *name,
                                   msfreq_view **view, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(view);
    MSF_REQUIRE_POINTER(analysis);
    const msf_views *views = &analysis->views;
    return msf_view_make(views->makers, views->count, name, views->source, view, error);
}
