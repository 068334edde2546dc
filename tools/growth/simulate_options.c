#include "growth/simulate_options.h"

#include "arguments.h"
#include "messages.h"
#include "model_file.h"
#include "output_file.h"

#include <argp.h>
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

#define BIT(key) (1U << ((key)-STEPS))

static const struct argp_option option_table[] = {
    {"steps", STEPS, "N", 0, "links, pages, draws (1e6), or visitors to a world (1000)", 0},
    {"seed", SEED, "S", 0, "the seed (default: 1)", 0},
    {"threads", THREADS, "N", 0, "use at most N threads; only a market can use several", 0},
    {NULL, 0, NULL, 0, "The process:", 1},
    {"alpha", ALPHA, "A", 0, "mixed: the chance that a choice is by degree (1)", 0},
    {"beta", BETA, "B", 0, "mixed, kernel: the chance of a new item (0.1)", 0},
    {"p", P, "P", 0, "copying: the chance of a uniform link (0.5); independent: of each link", 0},
    {"links", LINKS, "M", 0, "links a page (1); for independent, on average", 0},
    {"power", POWER, "A", 0, "kernel, barabasi-albert: the rate is j^A + C (1)", 0},
    {"offset", OFFSET, "C", 0, "the C of that rate (0)", 0},
    {"rates", RATES, "R,R...", 0, "kernel: the rates from degree 1; the last holds from there on",
     0},
    {"table", TABLE, "FILE", 0, "the rates of a kernel or the appeals of a market, one a line", 0},
    {"from", FROM, "FILE", 0, "the saved output of 'msfreq fit --json' to regrow or sample", 0},
    {"model", MODEL, "NAME", 0, "which model in that file (default: the preferred one)", 0},
    {"start", START, "GRAPH", 0, "barabasi-albert: from a complete (the default), star or path", 0},
    {"start-nodes", START_NODES, "N", 0, "the size of that graph (M + 1)", 0},
    {"repeats", REPEATS, "POLICY", 0, "redraw (the default) or allow a repeated target", 0},
    {NULL, 0, NULL, 0, "A market:", 2},
    {"items", ITEMS, "N", 0, "N items, whose appeal falls evenly from 2 to 1 (48)", 0},
    {"appeals", APPEALS, "A,A...", 0, "the appeal of each item", 0},
    {"worlds", WORLDS, "N", 0, "the number of parallel worlds (8)", 0},
    {"feedback", FEEDBACK, "F", 0, "choose by appeal * (1 + times chosen)^F; on is 1, off 0", 0},
    {NULL, 0, NULL, 0, "Output:", 3},
    {"edges", EDGES, "FILE", 0, "also write source<TAB>target<TAB>time for every link", 0},
    {"theory", THEORY, NULL, 0, "add a heading, and columns for what theory expects", 0},
    {"follow", FOLLOW, "I,I...", 0, "print the degrees of these items over time instead", 0},
    {"degrees", DEGREES, NULL, 0, "print the degree of each item instead, one a line", 0},
    {"json", JSON, NULL, 0, "print JSON", 0},
    {0}};

enum {
    ANYWHERE = BIT(STEPS) | BIT(SEED) | BIT(THREADS) | BIT(JSON),
    GROWING = ANYWHERE | BIT(EDGES) | BIT(THEORY) | BIT(FOLLOW) | BIT(DEGREES),
    SAVED = BIT(FROM) | BIT(MODEL),
    POWER_RULE = BIT(POWER) | BIT(OFFSET)
};

static const unsigned applicable[] = {
    [MIXED] = GROWING | SAVED | BIT(ALPHA) | BIT(BETA),
    [COPYING] = GROWING | SAVED | BIT(P) | BIT(LINKS),
    [KERNEL] = GROWING | SAVED | POWER_RULE | BIT(BETA) | BIT(RATES) | BIT(TABLE),
    [BARABASI_ALBERT] =
        GROWING | POWER_RULE | BIT(LINKS) | BIT(START) | BIT(START_NODES) | BIT(REPEATS),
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

static void read_inputs(const words *typed, simulate_options *options)
{
    for (int key = TABLE; key <= FROM; key++)
        refuse_to_overwrite(options->edges_path, &typed->values[key - STEPS],
                            text_of(typed, key) != NULL);
    if (text_of(typed, FROM))
        options->model = load_model(text_of(typed, FROM), text_of(typed, MODEL));
    if (text_of(typed, TABLE))
        options->table = read_number_list(text_of(typed, TABLE));
    if (text_of(typed, RATES))
        options->table = list_argument("--rates", text_of(typed, RATES));
    if (text_of(typed, APPEALS))
        options->table = list_argument("--appeals", text_of(typed, APPEALS));
    if (text_of(typed, FOLLOW))
        options->followed =
            items_argument("--follow", text_of(typed, FOLLOW), &options->followed_count);
}

static void check_plot(const words *typed, const simulate_options *options)
{
    const plot_options *plot = &options->plot;
    for (int key = TABLE; key <= FROM; key++)
        check_plot_options(plot, VIEW_ATTACHMENT, options->json, &typed->values[key - STEPS],
                           text_of(typed, key) != NULL);
    if (!wants_plot(plot))
        return;
    if (options->process == MARKET)
        die(EXIT_BAD_USAGE, "a market has no plot");
    if (options->followed && (plot->has_view || options->followed_count > MOST_CURVES))
        die(EXIT_BAD_USAGE, "a plot of --follow has no --view, and at most %d items", MOST_CURVES);
    if (is_standard_output(plot->series_path) && is_standard_output(options->edges_path))
        die(EXIT_BAD_USAGE, "--edges uses standard output, so give --series a file name");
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
    words typed = {0};
    if (argp_parse(&parser, argc, argv, 0, NULL, &typed) != 0)
        exit(EXIT_BAD_USAGE);
    const process chosen = (process)choice_argument("simulate", typed.process, PROCESSES);
    check_combination(&typed, chosen);
    *options = (simulate_options){.process = chosen,
                                  .name = typed.process,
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
    read_inputs(&typed, options);
    check_plot(&typed, options);
}

void release_simulate_options(simulate_options *options)
{
    msfreq_model_free(options->model);
    free(options->table.values);
    free(options->followed);
}
