#include "tail/question.h"

#include "arguments.h"
#include "growth/number_list.h"
#include "messages.h"
#include "output_file.h"
#include "values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void add_scales(question *self, const char *text)
{
    number_list list = list_argument("--scale", text);
    self->scales =
        allocated(realloc(self->scales, (self->scale_count + list.length) * sizeof *self->scales));
    memcpy(self->scales + self->scale_count, list.values, list.length * sizeof *self->scales);
    self->scale_count += list.length;
    free(list.values);
}

static uint64_t positive_argument(const char *option, const char *text, uint64_t most)
{
    const uint64_t value = whole_argument(option, text, most);
    if (value == 0)
        die(EXIT_BAD_USAGE, "%s must be above 0", option);
    return value;
}

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    question *self = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &self->input;
        state->child_inputs[1] = &self->plot;
        return 0;
    case OPTION_ITEMS:
        self->items = positive_argument("--items", value, UINT64_MAX);
        return 0;
    case OPTION_SCALE:
        add_scales(self, value);
        return 0;
    case OPTION_REPLICATES:
        check_usage(msfreq_fitter_set_replicates(self->fitter,
                                                 positive_argument("--replicates", value, 1000000),
                                                 MSFREQ_BOOTSTRAP_INTERVALS, failure));
        return 0;
    case OPTION_LEVEL:
        check_usage(
            msfreq_fitter_set_level(self->fitter, real_argument("--level", value), failure));
        return 0;
    case OPTION_SEED:
        check_usage(msfreq_fitter_set_seed(self->fitter,
                                           whole_argument("--seed", value, UINT64_MAX), failure));
        return 0;
    case OPTION_JSON:
        self->json = true;
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

const char *input_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

void start_question(question *self, int argc, char **argv, const struct argp_option *options,
                    const char *arguments, const char *summary)
{
    static const struct argp_child CHILDREN[] = {{.argp = &input_argp}, {.argp = &plot_argp}, {0}};
    const struct argp parser = {.options = options,
                                .parser = parse_option,
                                .args_doc = arguments,
                                .doc = summary,
                                .children = CHILDREN};
    *self = (question){.fitter = allocated(msfreq_fitter_new())};
    if (argp_parse(&parser, argc, argv, 0, nullptr, self) != 0)
        allocated(nullptr);
    const input_options *input = &self->input;
    check_plot_options(&self->plot, self->json);
    check_output_paths((const char *[]){self->plot.plot_path, self->plot.series_path}, 2,
                       input->paths, input->path_count);
    snprintf(self->name, sizeof self->name, input->path_count > 1 ? "%s and %zu more" : "%s",
             input_name(input->paths[0]), input->path_count - 1);
    self->bar = start_progress_bar("working", false, input->quiet);
    check(msfreq_fitter_set_progress(self->fitter, draw_progress_bar, &self->bar, failure));
    check_usage(msfreq_fitter_set_threads(self->fitter, input->threads, failure));
}

void answer_question(question *self, msfreq_status status, msfreq_analysis **analysis,
                     void (*fill_table)(const msfreq_analysis *analysis, table *figures))
{
    clear_progress_bar(&self->bar);
    (status == MSFREQ_ERROR_ARGUMENT ? check_usage : check)(status);
    plot_analysis(&self->plot, *analysis,
                  self->input.path_count == 1 ? self->input.column_name : nullptr);
    if (self->json) {
        puts(msfreq_analysis_json(*analysis));
    } else if (!is_standard_output(self->plot.series_path)) {
        table figures = {};
        fill_table(*analysis, &figures);
        print_verdict(*analysis);
        if (has_rows(&figures)) {
            putchar('\n');
            print_table(&figures, stdout);
        }
        release_table(&figures);
    }
    msfreq_analysis_free(*analysis);
    msfreq_fitter_free(self->fitter);
    release_input_options(&self->input);
    free(self->scales);
}

void add_items(table *figures, double items)
{
    if (items >= 0 && items < 0x1p63)
        add_cell(figures, "%s", GROUPED((uint64_t)round(items)));
    else
        add_number(figures, items, 6);
}
