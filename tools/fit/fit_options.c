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
    EXCEED,
    QUANTILE,
    DETAILS,
    EACH,
    TSV,
    JSON,
    SCAN,
    REPORT
};

static const struct argp_option OPTIONS[] = {
    {nullptr, 0, nullptr, 0, "Fitting:", 1},
    {"model", MODEL, "NAME,...", 0,
     "beta, power-law, log-normal, cut-off, cubic-cut-off, exponential, stretched-exponential, "
     "poisson (default: all of these that suit the data and the method); spline-cut-off, which the "
     "default adds if none of them describes the data; or yule-simon",
     0},
    {"method", METHOD, "METHOD", 0,
     "balanced, likelihood or least-squares (default: balanced, or likelihood with --xmin auto)",
     0},
    {"paper", PAPER, nullptr, 0, "follow Favati et al. (2020) to the letter, biases included", 0},
    {"unconstrained", UNCONSTRAINED, nullptr, 0,
     "fit by least squares, and let cubic-cut-off diverge", 0},
    {"tau", TAU, "T", 0, "the ratio between the edges of bins (default: 1.25)", 0},
    {"jmin", JMIN, "J", 0, "the first degree that counts towards nu (default: 20)", 0},
    {"xmin", XMIN, "X|auto", 0,
     "the first value to fit (default: the smallest); auto chooses it by the KS distance, for "
     "the power law or else the first model",
     0},
    {"xmin-range", XMIN_RANGE, "LOW:HIGH", 0, "choose xmin within this range", 0},
    {"xmax", XMAX, "X", 0, "the last value to fit (default: none)", 0},
    {nullptr, 0, nullptr, 0, "Bootstrap:", 2},
    {"bootstrap", BOOTSTRAP, "REPLICATES", 0, "test each fit, and give intervals", 0},
    {"only", ONLY, "p-value|intervals", 0, "do only that half of the bootstrap", 0},
    {"level", LEVEL, "P", 0, "the coverage of the intervals (default: 0.95)", 0},
    {"seed", SEED, "S", 0, "the seed (default: 1)", 0},
    {nullptr, 0, nullptr, 0, "Risk:", 3},
    {"exceed", EXCEED, "X,...", 0,
     "give the chance that an item is at least X, under each model that the data allow", 0},
    {"quantile", QUANTILE, "P,...", 0,
     "give the value that a share P of the items do not exceed, likewise", 0},
    {nullptr, 0, nullptr, 0, "Output:", 4},
    {"details", DETAILS, nullptr, 0,
     "also print every parameter, every measure of error and the tests between all pairs", 0},
    {"each", EACH, nullptr, 0, "fit each file on its own, and print one row for each", 0},
    {"tsv", TSV, nullptr, 0, "print the rows of --each as tab-separated values", 0},
    {"json", JSON, nullptr, 0, "print JSON, which 'msfreq simulate' can read a model from", 0},
    {"scan", SCAN, "FILE", 0, "write the KS distance and the parameters against xmin, as TSV", 0},
    {"report", REPORT, "FILE", 0, "write one HTML page with the tables, verdict and plots", 0},
    {0},
};

enum {
    LONGEST_LIST = 32
};

/* What has been read so far, for settings that depend on more than one option. */
typedef struct parsing {
    fit_options *options;
    msfreq_family models[LONGEST_LIST];
    size_t model_count;
    bool tunes_bootstrap, searches, needs_least_squares;
    double xmin, lowest_xmin, highest_xmin;
    uint64_t replicates;
    uint32_t parts;
    msfreq_method method;
} parsing;

static void parse_models(parsing *self, const char *names)
{
    char *copy = allocated(strdup(names)), *rest = copy;
    for (char *name; (name = strsep(&rest, ","));) {
        msfreq_family family;
        check_usage(msfreq_family_from_name(name + strspn(name, " "), &family, failure));
        size_t place = 0;
        while (place < self->model_count && self->models[place] != family)
            place++;
        self->models[place] = family;
        self->model_count += place == self->model_count;
    }
    free(copy);
}

static double limit_argument(const char *option, const char *text)
{
    const double value = real_argument(option, text);
    if (!(value > 0))
        die(EXIT_BAD_USAGE, "%s must be above 0, and for degrees at least 1: 0 is left out of fits",
            option);
    return value;
}

static void parse_xmin_range(parsing *self, const char *text)
{
    const char *colon = strchr(text, ':');
    if (!colon)
        die(EXIT_BAD_USAGE, "--xmin-range must be LOW:HIGH, not '%s'", text);
    char *low = allocated(strndup(text, (size_t)(colon - text)));
    self->lowest_xmin = *low ? limit_argument("--xmin-range", low) : 0;
    self->highest_xmin = colon[1] ? limit_argument("--xmin-range", colon + 1) : 0;
    self->searches = true;
    free(low);
}

static void parse_numbers(msfreq_fitter *fitter, const char *option, const char *text,
                          msfreq_status (*set)(msfreq_fitter *, const double *, uint64_t,
                                               msfreq_error *))
{
    double numbers[LONGEST_LIST];
    size_t length = 0;
    char *copy = allocated(strdup(text)), *rest = copy;
    for (char *number; length < LONGEST_LIST && (number = strsep(&rest, ","));) {
        /* 100,500 is a list, but 100,000 can only be one number that was typed with a comma. */
        if (length && number[0] == '0' && number[1] >= '0' && number[1] <= '9')
            die(EXIT_BAD_USAGE, "%s takes a list, so write '%s' without commas between thousands",
                option, text);
        numbers[length++] = real_argument(option, number);
    }
    free(copy);
    check_usage(set(fitter, numbers, length, failure));
}

static void set_tau(msfreq_fitter *fitter, double tau)
{
    msfreq_binner *binner = allocated(msfreq_binner_new());
    msfreq_status status = msfreq_binner_set_ratio(binner, tau, failure);
    if (status == MSFREQ_OK)
        status = msfreq_fitter_set_binner(fitter, binner, failure);
    msfreq_binner_free(binner);
    check_usage(status);
}

bool prints_a_file(const fit_options *options)
{
    return is_standard_output(options->scan_path) || is_standard_output(options->report_path) ||
           is_standard_output(options->plot.series_path);
}

static void check_outputs(const fit_options *options)
{
    const plot_options *plot = &options->plot;
    if (options->each && (options->scan_path || options->report_path))
        die(EXIT_BAD_USAGE, "a report or scan shows one dataset, so it cannot go with --each");
    if (options->tsv && (options->json || !options->each))
        die(EXIT_BAD_USAGE, "--tsv prints the rows of --each, so give that, and not --json");
    if (options->json && prints_a_file(options))
        die(EXIT_BAD_USAGE, "--json uses standard output, so give the other output a file name");
    check_plot_options(plot, options->json);
    check_output_paths((const char *[]){plot->plot_path, plot->series_path, options->scan_path,
                                        options->report_path},
                       4, options->input.paths, options->input.path_count);
}

static void apply(const parsing *self)
{
    const fit_options *options = self->options;
    msfreq_fitter *fitter = options->fitter;
    if (self->tunes_bootstrap && !self->replicates)
        die(EXIT_BAD_USAGE, "--only needs --bootstrap");
    if (self->searches && self->xmin > 0)
        die(EXIT_BAD_USAGE, "--xmin X leaves nothing to choose; drop it or --xmin-range");
    if (self->needs_least_squares && self->method != MSFREQ_METHOD_AUTO &&
        self->method != MSFREQ_LEAST_SQUARES)
        die(EXIT_BAD_USAGE,
            "--paper and --unconstrained are for least squares, not another method");
    check_outputs(options);
    check_usage(self->searches ? msfreq_fitter_set_xmin_search_real(fitter, self->lowest_xmin,
                                                                    self->highest_xmin, failure)
                               : msfreq_fitter_set_xmin_real(fitter, self->xmin, failure));
    check_usage(msfreq_fitter_set_method(
        fitter, self->needs_least_squares ? MSFREQ_LEAST_SQUARES : self->method, failure));
    check_usage(msfreq_fitter_set_families(fitter, self->models, self->model_count, failure));
    check_usage(msfreq_fitter_set_replicates(fitter, self->replicates, self->parts, failure));
    check_usage(msfreq_fitter_set_seed(fitter, options->seed, failure));
    check_usage(msfreq_fitter_set_threads(fitter, options->input.threads, failure));
}

static error_t parse_output_option(int key, const char *value, fit_options *options)
{
    options->each |= key == EACH;
    options->json |= key == JSON;
    options->tsv |= key == TSV;
    options->details |= key == DETAILS;
    if (key == SCAN)
        options->scan_path = value;
    if (key == REPORT)
        options->report_path = value;
    return key >= DETAILS && key <= REPORT ? 0 : ARGP_ERR_UNKNOWN;
}

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    static const msfreq_method METHODS[] = {MSFREQ_BALANCED, MSFREQ_LIKELIHOOD,
                                            MSFREQ_LEAST_SQUARES};
    parsing *self = state->input;
    msfreq_fitter *fitter = self->options->fitter;
    self->needs_least_squares |= key == PAPER || key == UNCONSTRAINED;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &self->options->input;
        state->child_inputs[1] = &self->options->plot;
        break;
    case MODEL:
        parse_models(self, value);
        break;
    case METHOD:
        self->method =
            METHODS[choice_argument("--method", value, "balanced|likelihood|least-squares")];
        break;
    case PAPER:
        check_usage(msfreq_fitter_set_paper(fitter, 1, failure));
        break;
    case UNCONSTRAINED:
        check_usage(msfreq_fitter_set_constrained(fitter, 0, failure));
        break;
    case TAU:
        set_tau(fitter, real_argument("--tau", value));
        break;
    case JMIN:
        check_usage(msfreq_analyser_set_jmin(self->options->analyser,
                                             whole_argument("--jmin", value, UINT64_MAX), failure));
        break;
    case XMIN:
        self->xmin = strcmp(value, "auto") == 0 ? 0 : limit_argument("--xmin", value);
        self->searches |= self->xmin == 0;
        break;
    case XMIN_RANGE:
        parse_xmin_range(self, value);
        break;
    case XMAX:
        check_usage(msfreq_fitter_set_xmax_real(fitter, limit_argument("--xmax", value), failure));
        break;
    case BOOTSTRAP:
        self->replicates = whole_argument("--bootstrap", value, 1000000);
        break;
    case ONLY:
        self->parts = 1U << choice_argument("--only", value, "p-value|intervals");
        self->tunes_bootstrap = true;
        break;
    case LEVEL:
        check_usage(msfreq_fitter_set_level(fitter, real_argument("--level", value), failure));
        break;
    case SEED:
        self->options->seed = whole_argument("--seed", value, UINT64_MAX);
        break;
    case EXCEED:
        parse_numbers(fitter, "--exceed", value, msfreq_fitter_set_exceed);
        break;
    case QUANTILE:
        parse_numbers(fitter, "--quantile", value, msfreq_fitter_set_quantile);
        break;
    default:
        return parse_output_option(key, value, self->options);
    }
    return 0;
}

void parse_fit_options(int argc, char **argv, fit_options *options)
{
    static const struct argp_child CHILDREN[] = {{.argp = &input_argp}, {.argp = &plot_argp}, {0}};
    static const struct argp PARSER = {.options = OPTIONS,
                                       .parser = parse_option,
                                       .args_doc = "FILE...",
                                       .doc = "Fit models to a frequency distribution, and say "
                                              "which is best and whether it describes the data.",
                                       .children = CHILDREN};
    *options = (fit_options){.fitter = allocated(msfreq_fitter_new()),
                             .analyser = allocated(msfreq_analyser_new()),
                             .seed = 1};
    parsing self = {.options = options,
                    .parts = MSFREQ_BOOTSTRAP_GOODNESS | MSFREQ_BOOTSTRAP_INTERVALS,
                    .method = MSFREQ_METHOD_AUTO};
    /* A copy, since parsing reorders them. */
    options->arguments = allocated(calloc((size_t)argc, sizeof *argv));
    memcpy(options->arguments, argv + 1, (size_t)(argc - 1) * sizeof *argv);
    if (argp_parse(&PARSER, argc, argv, 0, nullptr, &self) != 0)
        allocated(nullptr);
    apply(&self);
}

void release_fit_options(fit_options *options)
{
    free(options->arguments);
    release_input_options(&options->input);
    msfreq_fitter_free(options->fitter);
    msfreq_analyser_free(options->analyser);
}
