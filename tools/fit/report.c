#include "fit/report.h"

#include "fit/fit_tables.h"
#include "messages.h"
#include "output_file.h"
#include "values.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char STYLE[] =
    "body{font:16px/1.5 system-ui,sans-serif;max-width:66em;margin:2em auto;padding:0 1em;"
    "color:#111;background:#fff}"
    "h1{font-size:1.5em;overflow-wrap:anywhere}h2{font-size:1.15em;margin-top:1.8em}"
    "p{margin:.3em 0;overflow-wrap:anywhere}"
    ".verdict{border-left:4px solid #d55e00;background:#fdf4ee;padding:.6em 1em;margin:1em 0}"
    ".table{overflow-x:auto}table{border-collapse:collapse;font-size:.85em;"
    "font-variant-numeric:tabular-nums;white-space:nowrap}"
    "th,td{padding:.2em .55em;text-align:right;border-bottom:1px solid #ddd}"
    "th{border-color:#111}.left{text-align:left}"
    ".plots{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(26em,100%),1fr));gap:1em}"
    "figure{margin:0}img{width:100%;max-width:34em}figcaption{font-size:.9em;color:#444}"
    "pre{white-space:pre-wrap;overflow-wrap:anywhere;background:#f4f4f4;padding:.6em}";

static void put_text(const char *text, size_t length, FILE *page)
{
    char *visible = visible_text(text, length);
    for (const char *at = visible; *at; at++) {
        if (strchr("<>&\"'", *at))
            fprintf(page, "&#%d;", *at);
        else
            fputc(*at, page);
    }
    free(visible);
}

static void put_element(const char *opening, const char *text, const char *closing, FILE *page)
{
    fputs(opening, page);
    put_text(text, strlen(text), page);
    fputs(closing, page);
}

/* One for each line. It frees the text. */
static void put_paragraphs(char *text, FILE *page)
{
    char *rest = text;
    for (const char *line; (line = strsep(&rest, "\n")) && *line;)
        put_element("<p>", line, "</p>\n", page);
    free(text);
}

static void put_table(const char *title, const table *shown, FILE *page)
{
    fprintf(page, "<h2>%s</h2>\n<div class=\"table\"><table>\n", title);
    for (size_t i = 0; i < shown->length; i++) {
        const size_t column = i % shown->columns;
        const char *tag = i < shown->columns ? "th" : "td";
        fprintf(page, "%s<%s%s>", column ? "" : "<tr>", tag,
                shown->left_aligned >> column & 1 ? " class=\"left\"" : "");
        put_text(shown->cells[i], strlen(shown->cells[i]), page);
        fprintf(page, "</%s>%s", tag, column + 1 < shown->columns ? "" : "</tr>\n");
    }
    fputs("</table></div>\n", page);
}

/* As an image, since pictures written inline would share, and confuse, the ids of their glyphs. */
static void put_plot(const msfreq_analysis *analysis, const char *name, const char *column,
                     FILE *page)
{
    msfreq_view *made;
    const msfreq_status status = msfreq_analysis_view(analysis, name, &made, failure);
    if (status != MSFREQ_OK && status != MSFREQ_ERROR_MEMORY)
        return; /* these data are too few for that view */
    check(status);
    const char *caption = msfreq_view_text(made, "caption");
    char *picture;
    size_t length;
    FILE *stream = allocated(open_memstream(&picture, &length));
    figure drawn = {};
    add_view(&drawn, made, column);
    draw_figure(&drawn, PICTURE_SVG, stream);
    allocated(fclose(stream) == 0 ? picture : nullptr);
    fprintf(page, "<figure><img alt=\"%s\" src=\"data:image/svg+xml,", caption);
    for (const char *at = picture; *at; at++) {
        if (strchr("\"#%&<>\n", *at))
            fprintf(page, "%%%02X", (unsigned)*at);
        else
            fputc(*at, page);
    }
    fprintf(page, "\"><figcaption>%s</figcaption></figure>\n", caption);
    free(picture);
    release_figure(&drawn);
}

/* Quoted for a shell, so that the command can be pasted. */
static void put_argument(const char *argument, FILE *page)
{
    static const char PLAIN[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.,/:=";
    if (*argument && !argument[strspn(argument, PLAIN)]) {
        put_element(" ", argument, "", page);
        return;
    }
    fputs(" '", page);
    for (size_t length; *argument; argument += length + (argument[length] != '\0')) {
        length = strcspn(argument, "'");
        put_text(argument, length, page);
        fputs(argument[length] ? "'\\''" : "", page);
    }
    fputc('\'', page);
}

static void put_settings(const fit_options *options, const msfreq_analysis *analysis, FILE *page)
{
    fputs("<h2>To repeat this</h2>\n<pre>msfreq fit", page);
    for (char **argument = options->arguments; *argument; argument++)
        put_argument(*argument, page);
    fprintf(page,
            "</pre>\n<p>msfreq %s; method %s; tau %g; %.0f bootstrap replicates; seed %" PRIu64
            ".</p>\n",
            msfreq_version(), text_at(analysis, "settings/method"),
            number_at(analysis, "settings/tau"), number_at(analysis, "settings/replicates"),
            options->seed);
}

void write_report(const fit_options *options, const msfreq_analysis *analysis)
{
    const char *name = text_at(analysis, "dataset/name"), *view_name;
    output_file file = open_output(options->report_path);
    FILE *page = file.stream;
    fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n",
          page);
    put_element("<title>", name, "</title>\n", page);
    fprintf(page, "<style>%s</style>\n</head>\n<body>\n", STYLE);
    put_element("<h1>Frequency analysis of ", name, "</h1>\n", page);
    put_paragraphs(describe_fit(analysis), page);
    fputs("<div class=\"verdict\"><strong>Verdict</strong>\n", page);
    put_paragraphs(with_flags(msfreq_analysis_verdict(analysis)), page);
    fputs("</div>\n<div class=\"plots\">\n", page);
    for (uint64_t i = 0; (view_name = msfreq_analysis_view_name(analysis, i)); i++)
        if (strcmp(view_name, "xmin") != 0 || is_true_at(analysis, "settings/xmin_search"))
            put_plot(analysis, view_name, options->input.column_name, page);
    fputs("</div>\n", page);

    titled_table tables[FIT_TABLES];
    make_fit_tables(analysis, true, tables);
    for (size_t i = 0; i < FIT_TABLES; i++) {
        if (has_rows(&tables[i].cells))
            put_table(tables[i].title, &tables[i].cells, page);
        release_table(&tables[i].cells);
    }
    put_settings(options, analysis, page);
    fputs("</body>\n</html>\n", page);
    close_output(&file);
}
