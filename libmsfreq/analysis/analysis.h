/* The one kind of result that every whole job returns. Each job has a folder here that builds it.
 */
#ifndef MSF_ANALYSIS_H
#define MSF_ANALYSIS_H

#include "analysis/json.h"
#include "analysis/view.h"
#include "base/text.h"

enum {
    MSF_FORMAT_VERSION = 1
};

/* The views of a result, and what it keeps to compute them from. */
typedef struct msf_views {
    const msf_view_maker *makers; /* constant, or inside `source` */
    size_t count;
    void *source;
    void (*release)(void *source); /* may be NULL */
} msf_views;

struct msfreq_analysis {
    json_t *document;
    char *json;
    msf_views views;
};

/* Makes an analysis of a JSON object, adding "format_version", "version" and "verdict" to it. It
 * takes over the object, the text and the views' source, even if it fails. A NULL object, or text
 * that failed, means that memory ran out. */
msfreq_status msf_analysis_new(json_t *members, msf_text *verdict, msf_views views,
                               msfreq_analysis **analysis, msfreq_error *error);

/* The verdict's text as a JSON string, without its last newline. */
json_t *msf_json_verdict(const msf_text *verdict);

#endif
