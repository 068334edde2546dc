#include "growth/simulate_options.h"

#include "arguments.h"
#include "messages.h"
#include "output_file.h"

#include <argp.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* In the order of the enums. */
#define PROCESSES "mixed|copying|kernel|barabasi-albert|independent|sample|market"
#define STARTS "complete|star|path"

enum {
    STEPS = 0x100,
    SEED,
    THREADS,
    ALPHA,
    BETA,
    P,
    LINKS,
    POWER,
    OFFSET,
    RATES,
    TABLE,
    FROM,
    MODEL,
    START,
    START_NODES,
    REPEATS,
    FITNESS,
    FITNESS_LAW,
    AGEING,
    AGE_OFFSET,
    ITEMS,
    APPEALS,
    WORLDS,
    FEEDBACK,
    EDGES,
    THEORY,
    FOLLOW,
    DEGREES,
    JSON,
    OPTIONS_END
};

#define BIT(key) (1U << ((key) - STEPS))

static const struct argp_option option_table[] = {
    {"steps", STEPS, "N", 0, "links, pages, draws (1e6), or visitors to a world (1000)", 0},
    {"seed", SEED, "S", 0, "the seed (default: 1)", 0},
    {"threads", THREADS, "N", 0, "use at most N threads; only a market can use several", 0},
    {nullptr, 0, nullptr, 0, "The process:", 1},
    {"alpha", ALPHA, "A", 0, "mixed: the chance that a choice is by degree (1)", 0},
    {"beta", BETA, "B", 0, "mixed, kernel: the chance of a new item (0.1)", 0},
    {"p", P, "P", 0, "copying: the chance of a uniform link (0.5); independent: of each link", 0},
    {"links", LINKS, "M", 0, "links a page (1); for independent, on average", 0},
    {"power", POWER, "A", 0, "kernel, barabasi-albert: the rate is j^A + C (1)", 0},
    {"offset", OFFSET, "C", 0, "the C of that rate (0)", 0},
    {"rates", RATES, "R,R...", 0, "kernel: the rates from degree 1; the last holds from there on",
     0},
    {"table", TABLE, "FILE", 0, "the rates of a kernel or the appeals of a market, one a line", 0},
    {"from", FROM, "FILE", 0,
     "the saved --json of fit to regrow or sample, or of growth for kernel", 0},
    {"model", MODEL, "NAME", 0, "which model in that file (default: the preferred one)", 0},
    {"start", START, "GRAPH", 0, "barabasi-albert: from a complete (the default), star or path", 0},
    {"start-nodes", START_NODES, "N", 0, "the size of that graph (M + 1)", 0},
    {"repeats", REPEATS, "POLICY", 0, "redraw (the default) or allow a repeated target", 0},
    {"fitness", FITNESS, "S", 0,
     "kernel, barabasi-albert: items differ in fitness, with mean 1 and standard deviation S", 0},
    {"fitness-law", FITNESS_LAW, "LAW", 0, "gamma (the default) or log-normal", 0},
    {"ageing", AGEING, "B", 0, "kernel, barabasi-albert: a rate falls as (T + age in steps)^-B", 0},
    {"age-offset", AGE_OFFSET, "T", 0, "the T of that ageing (100)", 0},
    {nullptr, 0, nullptr, 0, "A market:", 2},
    {"items", ITEMS, "N", 0, "N items, whose appeal falls evenly from 2 to 1 (48)", 0},
    {"appeals", APPEALS, "A,A...", 0, "the appeal of each item", 0},
    {"worlds", WORLDS, "N", 0, "the number of parallel worlds (8)", 0},
    {"feedback", FEEDBACK, "F", 0, "choose by appeal * (1 + times chosen)^F; on is 1, off 0", 0},
    {nullptr, 0, nullptr, 0, "Output:", 3},
    {"edges", EDGES, "FILE", 0, "also write source<TAB>target<TAB>time for every link", 0},
    {"theory", THEORY, nullptr, 0, "add a heading, and columns for what theory expects", 0},
    {"follow", FOLLOW, "I,I...", 0, "print the degrees of these items over time instead", 0},
    {"degrees", DEGREES, nullptr, 0, "print the degree of each item instead, one a line", 0},
    {"json", JSON, nullptr, 0, "print JSON", 0},
    {0}};

enum {
    ANYWHERE = BIT(STEPS) | BIT(SEED) | BIT(THREADS) | BIT(JSON),
    GROWING = ANYWHERE | BIT(EDGES) | BIT(THEORY) | BIT(FOLLOW) | BIT(DEGREES),
    SAVED = BIT(FROM) | BIT(MODEL),
    POWER_RULE = BIT(POWER) | BIT(OFFSET),
    TRAITS = BIT(FITNESS) | BIT(FITNESS_LAW) | BIT(AGEING) | BIT(AGE_OFFSET)
};

static const unsigned applicable[] = {
    [MIXED] = GROWING | SAVED | BIT(ALPHA) | BIT(BETA),
    [COPYING] = GROWING | SAVED | BIT(P) | BIT(LINKS),
    [KERNEL] = GROWING | SAVED | POWER_RULE | TRAITS | BIT(BETA) | BIT(RATES) | BIT(TABLE),
    [BARABASI_ALBERT] =
        GROWING | POWER_RULE | TRAITS | BIT(LINKS) | BIT(START) | BIT(START_NODES) | BIT(REPEATS),
    [INDEPENDENT] = GROWING | BIT(P) | BIT(LINKS),
    [SAMPLE] = ANYWHERE | SAVED | BIT(THEORY) | BIT(DEGREES),
    [MARKET] = ANYWHERE | BIT(ITEMS) | BIT(APPEALS) | BIT(TABLE) | BIT(WORLDS) | BIT(FEEDBACK)};

/* No option on the left goes with one on the right. */
static const unsigned rivals[][2] = {
    {BIT(FROM), BIT(ALPHA) | BIT(BETA) | BIT(P) | POWER_RULE | BIT(RATES) | BIT(TABLE)},
    {BIT(RATES), POWER_RULE},
    {BIT(TABLE), POWER_RULE | BIT(RATES) | BIT(APPEALS) | BIT(ITEMS)},
    {BIT(APPEALS), BIT(ITEMS)},
    {BIT(DEGREES), BIT(FOLLOW) | BIT(THEORY) | BIT(JSON)}};

/* The command line as it was typed. */
typedef struct words {
    char *process, *values[OPTIONS_END - STEPS];
    unsigned given;
    plot_options plot;
} words;

static error_t collect_word(int key, char *text, struct argp_state *state)
{
    words *typed = state->input;
    if (key == ARGP_KEY_INIT) {
        state->child_inputs[0] = &typed->plot;
    } else if (key >= STEPS && key < OPTIONS_END) {
        typed->values[key - STEPS] = text;
        typed->given |= BIT(key);
    } else if (key == ARGP_KEY_ARG && !typed->process) {
        typed->process = text;
    } else if (key == ARGP_KEY_NO_ARGS) {
        argp_error(state, "name a PROCESS: " PROCESSES);
    } else {
        return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

static const char *first_name(unsigned keys)
{
    const struct argp_option *option = option_table;
    while (!option->name || !(keys & BIT(option->key)))
        option++;
    return option->name;
}

static void refuse_rivals(unsigned given, unsigned left, unsigned right)
{
    if ((given & left) && (given & right))
        die(EXIT_BAD_USAGE, "--%s cannot be used with --%s", first_name(given & left),
            first_name(given & right));
}

static void check_combination(const words *typed, process chosen)
{
    const unsigned given = typed->given;
    if (given & ~applicable[chosen])
        die(EXIT_BAD_USAGE, "--%s does not apply to %s", first_name(given & ~applicable[chosen]),
            typed->process);
    for (size_t i = 0; i < sizeof rivals / sizeof *rivals; i++)
        refuse_rivals(given, rivals[i][0], rivals[i][1]);
    for (int key = FITNESS; key <= AGEING;
         key += 2) /* each is followed by the one that refines it */
        if ((given & BIT(key + 1)) && !(given & BIT(key)))
            die(EXIT_BAD_USAGE, "--%s needs --%s", first_name(BIT(key + 1)), first_name(BIT(key)));
    if ((given & BIT(THEORY)) && (given & BIT(FOLLOW)) && chosen != COPYING)
        die(EXIT_BAD_USAGE, "--theory has trajectories only for copying with a positive p");
    if (chosen == INDEPENDENT)
        refuse_rivals(given, BIT(P), BIT(LINKS));
    if (!(given & BIT(FROM)) && (chosen == SAMPLE || (given & BIT(MODEL))))
        die(EXIT_BAD_USAGE, "%s needs --from, with the saved output of 'msfreq fit --json'",
            chosen == SAMPLE ? "sample" : "--model");
    if (is_standard_output(typed->values[EDGES - STEPS]))
        refuse_rivals(given, BIT(EDGES), BIT(THEORY) | BIT(FOLLOW) | BIT(DEGREES) | BIT(JSON));
}

static const char *text_of(const words *typed, int key)
{
    return typed->values[key - STEPS];
}

/* It lasts until the next call. */
static const char *spelling(int key)
{
    static char text[32];
    snprintf(text, sizeof text, "--%s", first_name(BIT(key)));
    return text;
}

static uint64_t whole(const words *typed, int key, uint64_t usual)
{
    const uint64_t most = key == THREADS ? UINT32_MAX : UINT64_MAX;
    return text_of(typed, key) ? whole_argument(spelling(key), text_of(typed, key), most) : usual;
}

static double real(const words *typed, int key, double usual)
{
    return text_of(typed, key) ? real_argument(spelling(key), text_of(typed, key)) : usual;
}

static int choice(const words *typed, int key, const char *choices)
{
    return text_of(typed, key) ? choice_argument(spelling(key), text_of(typed, key), choices) : 0;
}

static double feedback(const words *typed)
{
    const char *text = text_of(typed, FEEDBACK);
    return !text || strcmp(text, "on") == 0 ? 1
           : strcmp(text, "off") == 0       ? 0
                                            : real(typed, FEEDBACK, 1);
}

static msfreq_analysis *read_saved(const char *path)
{
    FILE *stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "r");
    if (!stream)
        die(EXIT_BAD_INPUT, "%s: %s", path, strerror(errno));
    char *text = nullptr;
    size_t capacity = 0;
    const ssize_t length = getdelim(&text, &capacity, '\0', stream); /* JSON holds no NUL */
    if (length < 0)
        die(EXIT_BAD_INPUT, "%s: %s", path, feof(stream) ? "it is empty" : strerror(errno));
    fclose(stream);
    msfreq_analysis *saved;
    if (msfreq_analysis_from_json(text, (uint64_t)length, &saved, failure) != MSFREQ_OK)
        die(EXIT_BAD_INPUT, "%s: %s", path, failure_message());
    free(text);
    return saved;
}

static void restore(const char *path, const char *model, simulate_options *options)
{
    msfreq_analysis *saved = read_saved(path);
    if (msfreq_analysis_length(saved, "explanations")) {
        if (options->process != KERNEL || model)
            die(EXIT_BAD_USAGE,
                "%s is from msfreq growth, and is regrown by kernel with no --model", path);
        options->growth = saved;
        return;
    }
    if (msfreq_analysis_model(saved, model, &options->model, failure) != MSFREQ_OK)
        die(EXIT_BAD_INPUT, "%s: %s", path, failure_message());
    msfreq_analysis_free(saved);
    if (msfreq_model_is_real(options->model) && options->process != SAMPLE)
        die(EXIT_BAD_INPUT,
            "%s: its model is of real values, and a process grows whole degrees; use 'simulate "
            "sample', or fit it again with --unit",
            path);
}

static void read_inputs(const words *typed, simulate_options *options)
{
    if (text_of(typed, FROM))
        restore(text_of(typed, FROM), text_of(typed, MODEL), options);
    if (text_of(typed, TABLE))
        options->table = read_number_list(text_of(typed, TABLE));
    if (text_of(typed, RATES))
        options->table = list_argument("--rates", text_of(typed, RATES));
    if (text_of(typed, APPEALS))
        options->table = list_argument("--appeals", text_of(typed, APPEALS));
}

static void check_outputs(const words *typed, const simulate_options *options)
{
    const plot_options *plot = &options->plot;
    char *input = typed->values[(text_of(typed, TABLE) ? TABLE : FROM) - STEPS];
    check_plot_options(plot, options->json);
    check_output_paths((const char *[]){plot->plot_path, plot->series_path, options->edges_path}, 3,
                       &input, input != nullptr);
    if (!wants_plot(plot))
        return;
    if (options->process == MARKET)
        die(EXIT_BAD_USAGE, "a market has no plot");
    if (options->followed && (plot->view_name || options->followed_count > MOST_CURVES))
        die(EXIT_BAD_USAGE, "a plot of --follow has no --view, and at most %d items", MOST_CURVES);
}

void parse_simulate_options(int argc, char **argv, simulate_options *options)
{
    static const struct argp_child children[] = {{.argp = &plot_argp}, {0}};
    static const struct argp parser = {
        .options = option_table,
        .parser = collect_word,
        .args_doc = "PROCESS",
        .doc = "Grow a population, and print degree<TAB>count. PROCESS is mixed, copying, kernel, "
               "barabasi-albert or independent; or sample, for plain draws from a saved model; or "
               "market, which replays history in parallel worlds.",
        .children = children};
    words typed = {};
    if (argp_parse(&parser, argc, argv, 0, nullptr, &typed) != 0)
        exit(EXIT_BAD_USAGE);
    const process chosen = (process)choice_argument("simulate", typed.process, PROCESSES);
    check_combination(&typed, chosen);
    *options = (simulate_options){
        .process = chosen,
        .steps = whole(&typed, STEPS, chosen == MARKET ? 1000 : 1000000),
        .seed = whole(&typed, SEED, 1),
        .links = whole(&typed, LINKS, 1),
        .alpha = real(&typed, ALPHA, 1),
        .beta = real(&typed, BETA, 0.1),
        .power = real(&typed, POWER, 1),
        .offset = real(&typed, OFFSET, 0),
        .p = real(&typed, P, chosen == COPYING ? 0.5 : NAN),
        .start = (msfreq_start_graph)choice(&typed, START, STARTS),
        .start_nodes = whole(&typed, START_NODES, 0),
        .may_repeat = choice(&typed, REPEATS, "redraw|allow") == 1,
        .fitness = real(&typed, FITNESS, NAN),
        .fitness_law = (msfreq_fitness_law)choice(&typed, FITNESS_LAW, "gamma|log-normal"),
        .ageing = real(&typed, AGEING, NAN),
        .age_offset = real(&typed, AGE_OFFSET, 100),
        .items = whole(&typed, ITEMS, 48),
        .worlds = whole(&typed, WORLDS, 8),
        .feedback = feedback(&typed),
        .threads = (uint32_t)whole(&typed, THREADS, 0),
        .plot = typed.plot,
        .edges_path = text_of(&typed, EDGES),
        .theory = typed.given & BIT(THEORY),
        .degrees = typed.given & BIT(DEGREES),
        .json = typed.given & BIT(JSON)};
    if (options->steps == 0)
        die(EXIT_BAD_USAGE, "--steps must be at least 1");
    if (chosen == INDEPENDENT && options->p > 1e-4 && options->p <= 1 &&
        !(typed.given & BIT(STEPS)))
        die(EXIT_BAD_USAGE, "a million pages would have %.0e links, so that --p needs --steps",
            options->p * 1e12);
    if (text_of(&typed, FOLLOW))
        options->followed =
            items_argument("--follow", text_of(&typed, FOLLOW), &options->followed_count);
    check_outputs(&typed, options);
    read_inputs(&typed, options);
}

void release_simulate_options(simulate_options *options)
{
    msfreq_model_free(options->model);
    msfreq_analysis_free(options->growth);
    free(options->table.values);
    free(options->followed);
}
