#include "growth/market_report.h"

#include "json_values.h"
#include "messages.h"
#include "table.h"

#include <inttypes.h>
#include <math.h>

/* The worlds at one strength of feedback. */
typedef struct condition {
    double feedback;
    msfreq_worlds *worlds;
    uint64_t items, length;
    double *appeals, *shares, *ginis;
    uint64_t *best, *worst;
} condition;

static msfreq_market *open_market(const simulate_options *options)
{
    msfreq_market *market = allocated(msfreq_market_new());
    const number_list *appeals = &options->table;
    check_usage(msfreq_market_set_items(
        market, appeals->values, appeals->length ? appeals->length : options->items, failure));
    check_usage(msfreq_market_set_worlds(market, options->worlds, failure));
    check_usage(msfreq_market_set_visitors(market, options->steps, failure));
    check_usage(msfreq_market_set_seed(market, options->seed, failure));
    check_usage(msfreq_market_set_threads(market, options->threads, failure));
    return market;
}

static condition run_condition(msfreq_market *market, double feedback)
{
    condition self = {.feedback = feedback};
    check_usage(msfreq_market_set_feedback(market, feedback, failure));
    const msfreq_status status = msfreq_market_run(market, &self.worlds, failure);
    (status == MSFREQ_ERROR_LIMIT ? check_usage : check)(status);
    self.items = msfreq_worlds_items(self.worlds);
    self.length = msfreq_worlds_length(self.worlds);
    self.appeals = allocated(calloc(2 * self.items + self.length, sizeof *self.appeals));
    self.shares = self.appeals + self.items;
    self.ginis = self.shares + self.items;
    self.best = allocated(calloc(2 * self.items, sizeof *self.best));
    self.worst = self.best + self.items;
    check(msfreq_worlds_shares(self.worlds, self.appeals, self.shares, self.items, failure));
    check(msfreq_worlds_ginis(self.worlds, self.ginis, self.length, failure));
    check(msfreq_worlds_ranks(self.worlds, self.best, self.worst, self.items, failure));
    return self;
}

static json_t *json_wholes(const uint64_t *values, size_t length)
{
    json_t *array = packed("[]");
    for (size_t i = 0; i < length; i++)
        put_element(array, json_whole(values[i]));
    return array;
}

static json_t *json_condition(const condition *self)
{
    json_t *choices = packed("[]");
    uint64_t *row = allocated(calloc(self->items, sizeof *row));
    for (uint64_t world = 0; world < self->length; world++) {
        check(msfreq_worlds_choices(self->worlds, world, row, self->items, failure));
        put_element(choices, json_wholes(row, self->items));
    }
    free(row);
    return packed(
        "{s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "feedback", json_number(self->feedback), "gini",
        json_number(msfreq_worlds_inequality(self->worlds)), "unpredictability",
        json_number(msfreq_worlds_unpredictability(self->worlds)), "ginis",
        json_numbers(self->ginis, self->length), "shares", json_numbers(self->shares, self->items),
        "best_ranks", json_wholes(self->best, self->items), "worst_ranks",
        json_wholes(self->worst, self->items), "choices", choices);
}

static void print_market_json(const simulate_options *options, const condition *conditions,
                              size_t count)
{
    json_t *list = packed("[]");
    for (size_t i = 0; i < count; i++)
        put_element(list, json_condition(&conditions[i]));
    print_json(packed("{s:s, s:o, s:o, s:o, s:o, s:o}", "process", options->name, "steps",
                      json_whole(options->steps), "seed", json_whole(options->seed), "worlds",
                      json_whole(options->worlds), "appeals",
                      json_numbers(conditions->appeals, conditions->items), "conditions", list));
}

static void print_summary(const condition *conditions, size_t count)
{
    table summary = {0};
    add_column(&summary, "feedback");
    add_column(&summary, "inequality (Gini)");
    add_column(&summary, "unpredictability");
    for (const condition *each = conditions; each < conditions + count; each++) {
        add_number(&summary, each->feedback, 6);
        add_decimal(&summary, msfreq_worlds_inequality(each->worlds), 3);
        add_number(&summary, msfreq_worlds_unpredictability(each->worlds), 3);
    }
    print_table(&summary, stdout);
    release_table(&summary);
}

static void print_items(const condition *conditions, size_t count)
{
    table items = {0};
    add_column(&items, "item");
    add_column(&items, "appeal");
    for (size_t i = 0; i < count; i++) {
        add_column(&items, conditions[i].feedback > 0 ? "share with feedback" : "share without");
        add_column(&items, "ranks");
    }
    for (uint64_t item = 0; item < conditions->items; item++) {
        add_cell(&items, "%" PRIu64, item + 1);
        add_number(&items, conditions->appeals[item], 4);
        for (const condition *each = conditions; each < conditions + count; each++) {
            add_decimal(&items, each->shares[item], 4);
            add_cell(&items, "%" PRIu64 " to %" PRIu64, each->best[item], each->worst[item]);
        }
    }
    print_table(&items, stdout);
    release_table(&items);
}

void report_market(const simulate_options *options)
{
    msfreq_market *market = open_market(options);
    const size_t count = options->feedback == 0 ? 1 : 2;
    condition conditions[2];
    for (size_t i = 0; i < count; i++)
        conditions[i] = run_condition(market, i ? 0 : options->feedback);
    msfreq_market_free(market);
    if (options->json) {
        print_market_json(options, conditions, count);
    } else {
        printf("Items: %s. Worlds: %s. Visitors to each: %s.\n\n", GROUPED(conditions->items),
               GROUPED(options->worlds), GROUPED(options->steps));
        print_summary(conditions, count);
        putchar('\n');
        print_items(conditions, count);
    }
    for (size_t i = 0; i < count; i++) {
        msfreq_worlds_free(conditions[i].worlds);
        free(conditions[i].appeals);
        free(conditions[i].best);
    }
}
