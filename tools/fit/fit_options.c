#include "fit/fit_options.h"

#include "arguments.h"
#include "messages.h"
#include "output_file.h"

#include <stdlib.h>
#include <string.h>

enum {
    MODEL = 0x2000,
    METHOD,
    PAPER,
    UNCONSTRAINED,
    TAU,
    JMIN,
    XMIN,
    XMIN_RANGE,
    XMAX,
    BOOTSTRAP,
    ONLY,
    LEVEL,
    SEED,
    EACH,
    JSON,
    SCAN,
    REPORT
};

static const struct argp_option OPTIONS[] = {
    {NULL, 0, NULL, 0, "Fitting:", 1},
    {"model", MODEL, "NAME,...", 0,
     "beta, power-law, log-normal, cut-off, cubic-cut-off; by likelihood also exponential, "
     "stretched-exponential, poisson (default: all of these); or yule-simon",
     0},
    {"method", METHOD, "METHOD", 0,
     "least-squares or likelihood (default: least-squares, unless --xmin auto or a model needs "
     "likelihood)",
     0},
    {"paper", PAPER, NULL, 0, "follow Favati et al. (2020) to the letter, biases included", 0},
    {"unconstrained", UNCONSTRAINED, NULL, 0, "let a least-squares cubic-cut-off diverge", 0},
    {"tau", TAU, "T", 0, "the ratio between the edges of bins (default: 1.25)", 0},
    {"jmin", JMIN, "J", 0, "the first degree that counts towards nu (default: 20)", 0},
    {"xmin", XMIN, "N|auto", 0,
     "the first degree to fit (default: the smallest); auto chooses it by the KS distance, for "
     "the power law or else the first model",
     0},
    {"xmin-range", XMIN_RANGE, "LOW:HIGH", 0, "choose xmin within this range", 0},
    {"xmax", XMAX, "N", 0, "the last degree to fit (default: none)", 0},
    {NULL, 0, NULL, 0, "Bootstrap:", 2},
    {"bootstrap", BOOTSTRAP, "REPLICATES", 0, "test each fit, and give intervals", 0},
    {"only", ONLY, "p-value|intervals", 0, "do only that half of the bootstrap", 0},
    {"level", LEVEL, "P", 0, "the coverage of the intervals (default: 0.95)", 0},
    {"seed", SEED, "S", 0, "the seed (default: 1)", 0},
    {NULL, 0, NULL, 0, "Output:", 3},
    {"each", EACH, NULL, 0, "fit each file on its own, and print one row for each", 0},
    {"json", JSON, NULL, 0, "print JSON, which 'msfreq simulate' can read a model from", 0},
    {"scan", SCAN, "FILE", 0, "write the KS distance and the parameters against xmin, as TSV", 0},
    {"report", REPORT, "FILE", 0, "write one HTML page with the tables, verdict and plots", 0},
    {0},
};

const char *method_name(msfreq_method method)
{
    return method == MSFREQ_LIKELIHOOD ? "likelihood" : "least-squares";
}

static void add_model(fit_options *options, msfreq_family family)
{
    for (size_t i = 0; i < options->model_count; i++)
        if (options->models[i] == family)
            return;
    options->models[options->model_count++] = family;
}

static void parse_models(fit_options *options, const char *names)
{
    char *copy = allocated(strdup(names)), *rest = copy;
    for (char *name; (name = strsep(&rest, ","));) {
        msfreq_family family;
        check_usage(msfreq_family_from_name(name + strspn(name, " "), &family, failure));
        add_model(options, family);
    }
    free(copy);
}

static uint64_t degree_argument(const char *option, const char *text)
{
    const uint64_t degree = whole_argument(option, text, INT64_MAX);
    if (degree == 0)
        die(EXIT_BAD_USAGE, "%s must be at least 1: degree 0 is left out of fits", option);
    return degree;
}

static void parse_xmin_range(fit_options *options, const char *text)
{
    const char *colon = strchr(text, ':');
    if (!colon)
        die(EXIT_BAD_USAGE, "--xmin-range must be LOW:HIGH, not '%s'", text);
    char *low = allocated(strndup(text, (size_t)(colon - text)));
    if (*low)
        options->lowest_xmin = degree_argument("--xmin-range", low);
    if (colon[1])
        options->highest_xmin = degree_argument("--xmin-range", colon + 1);
    options->searches = true;
    free(low);
}

static void choose_method_and_models(fit_options *options)
{
    options->method = msfreq_fitter_method(options->fitter, options->models, options->model_count);
    check_usage(msfreq_fitter_set_method(options->fitter, options->method, failure));
    const bool by_likelihood = options->method == MSFREQ_LIKELIHOOD;
    if (by_likelihood && (options->paper || options->unconstrained))
        die(EXIT_BAD_USAGE, "--paper and --unconstrained are for least squares, not likelihood");
    if (options->model_count == 0)
        for (int family = 0; family <= (by_likelihood ? MSFREQ_POISSON : MSFREQ_CUBIC_CUT_OFF);
             family++)
            add_model(options, (msfreq_family)family);
}

void restore_xmin(const fit_options *options)
{
    if (options->searches)
        check_usage(msfreq_fitter_set_xmin_search(options->fitter, options->lowest_xmin,
                                                  options->highest_xmin, failure));
    else
        check_usage(msfreq_fitter_set_xmin(options->fitter, options->xmin, failure));
}

bool prints_a_file(const fit_options *options)
{
    return is_standard_output(options->scan_path) || is_standard_output(options->report_path) ||
           is_standard_output(options->plot.series_path);
}

static void check_outputs(const fit_options *options)
{
    const input_options *input = &options->input;
    if (options->each && (options->scan_path || options->report_path || wants_plot(&options->plot)))
        die(EXIT_BAD_USAGE,
            "a plot, report or scan shows one dataset, so it cannot go with --each");
    if (options->json && prints_a_file(options))
        die(EXIT_BAD_USAGE, "--json uses standard output, so give the other output a file name");
    check_plot_options(&options->plot, VIEW_XMIN, options->json, input->paths, input->path_count);
    refuse_to_overwrite(options->scan_path, input->paths, input->path_count);
    refuse_to_overwrite(options->report_path, input->paths, input->path_count);
}

static void apply(fit_options *options)
{
    msfreq_fitter *fitter = options->fitter;
    if (options->tunes_bootstrap && !options->replicates)
        die(EXIT_BAD_USAGE, "--only and --level need --bootstrap");
    if (options->searches && options->xmin)
        die(EXIT_BAD_USAGE, "--xmin N leaves nothing to choose; drop it or --xmin-range");
    check_outputs(options);
    restore_xmin(options);
    check_usage(msfreq_binner_set_ratio(options->binner, options->tau, failure));
    check_usage(msfreq_binner_set_rule(
        options->binner, options->paper ? MSFREQ_BINS_PAPER : MSFREQ_BINS_UNBIASED, failure));
    check_usage(msfreq_fitter_set_binner(fitter, options->binner, failure));
    check_usage(msfreq_fitter_set_paper(fitter, options->paper, failure));
    choose_method_and_models(options);
    check_usage(msfreq_fitter_set_constrained(fitter, !options->unconstrained, failure));
    check_usage(msfreq_fitter_set_xmax(fitter, options->xmax, failure));
    check_usage(msfreq_fitter_set_seed(fitter, options->seed, failure));
    check_usage(msfreq_fitter_set_threads(fitter, options->input.threads, failure));
    check_usage(msfreq_analyser_set_threads(options->analyser, options->input.threads, failure));
    check_usage(msfreq_analyser_set_jmin(options->analyser, options->jmin, failure));
}

static error_t parse_bootstrap_option(int key, const char *value, fit_options *options)
{
    options->tunes_bootstrap |= key == ONLY || key == LEVEL;
    switch (key) {
    case BOOTSTRAP:
        options->replicates = whole_argument("--bootstrap", value, 1000000);
        return 0;
    case ONLY:
        options->parts = 1U << choice_argument("--only", value, "p-value|intervals");
        return 0;
    case LEVEL:
        options->level = real_argument("--level", value);
        if (!(options->level > 0 && options->level < 1))
            die(EXIT_BAD_USAGE, "--level must be between 0 and 1, not %s", value);
        return 0;
    case SEED:
        options->seed = whole_argument("--seed", value, UINT64_MAX);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    fit_options *options = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &options->input;
        state->child_inputs[1] = &options->plot;
        break;
    case MODEL:
        parse_models(options, value);
        break;
    case METHOD:
        check_usage(msfreq_fitter_set_method(
            options->fitter,
            (msfreq_method)choice_argument("--method", value, "least-squares|likelihood"),
            failure));
        break;
    case PAPER:
        options->paper = true;
        break;
    case UNCONSTRAINED:
        options->unconstrained = true;
        break;
    case TAU:
        options->tau = real_argument("--tau", value);
        break;
    case JMIN:
        options->jmin = whole_argument("--jmin", value, UINT64_MAX);
        break;
    case XMIN:
        options->xmin = strcmp(value, "auto") == 0 ? 0 : degree_argument("--xmin", value);
        options->searches |= options->xmin == 0;
        break;
    case XMIN_RANGE:
        parse_xmin_range(options, value);
        break;
    case XMAX:
        options->xmax = degree_argument("--xmax", value);
        break;
    case EACH:
        options->each = true;
        break;
    case JSON:
        options->json = true;
        break;
    case SCAN:
        options->scan_path = value;
        break;
    case REPORT:
        options->report_path = value;
        break;
    default:
        return parse_bootstrap_option(key, value, options);
    }
    return 0;
}

void parse_fit_options(int argc, char **argv, fit_options *options)
{
    static const struct argp_child CHILDREN[] = {{.argp = &input_argp}, {.argp = &plot_argp}, {0}};
    static const struct argp PARSER = {
        .options = OPTIONS,
        .parser = parse_option,
        .args_doc = "FILE...",
        .doc = "Fit models to a frequency distribution, derive their attachment rules, and say "
               "which is best.",
        .children = CHILDREN};
    *options = (fit_options){.binner = allocated(msfreq_binner_new()),
                             .fitter = allocated(msfreq_fitter_new()),
                             .analyser = allocated(msfreq_analyser_new()),
                             .lowest_xmin = 1,
                             .highest_xmin = UINT64_MAX,
                             .xmax = UINT64_MAX,
                             .jmin = 20,
                             .tau = 1.25,
                             .level = 0.95,
                             .seed = 1,
                             .parts = MSFREQ_BOOTSTRAP_GOODNESS | MSFREQ_BOOTSTRAP_INTERVALS};
    /* A copy, since parsing reorders them. */
    options->arguments = allocated(calloc((size_t)argc, sizeof *argv));
    memcpy(options->arguments, argv + 1, (size_t)(argc - 1) * sizeof *argv);
    if (argp_parse(&PARSER, argc, argv, 0, NULL, options) != 0)
        allocated(NULL);
    apply(options);
}

void release_fit_options(fit_options *options)
{
    free(options->arguments);
    release_input_options(&options->input);
    msfreq_binner_free(options->binner);
    msfreq_fitter_free(options->fitter);
    msfreq_analyser_free(options->analyser);
}
