#include "growth/market_report.h"

#include "messages.h"
#include "table.h"
#include "values.h"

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
    check_usage(msfreq_market_set_feedback(market, options->feedback, failure));
    return market;
}

static void print_summary(const msfreq_analysis *analysis)
{
    table summary = {};
    add_column(&summary, "feedback");
    add_column(&summary, "inequality (Gini)");
    add_column(&summary, "unpredictability");
    for (size_t i = 0; i < length_at(analysis, "conditions"); i++) {
        add_number(&summary, number_at(analysis, "conditions/%zu/feedback", i), 6);
        add_decimal(&summary, number_at(analysis, "conditions/%zu/gini", i), 3);
        add_number(&summary, number_at(analysis, "conditions/%zu/unpredictability", i), 3);
    }
    print_table(&summary, stdout);
    release_table(&summary);
}

static void print_items(const msfreq_analysis *analysis)
{
    const size_t conditions = length_at(analysis, "conditions");
    table items = {};
    add_column(&items, "item");
    add_column(&items, "appeal");
    for (size_t i = 0; i < conditions; i++) {
        const bool has_feedback = number_at(analysis, "conditions/%zu/feedback", i) > 0;
        add_column(&items, has_feedback ? "share with feedback" : "share without");
        add_column(&items, "ranks");
    }
    for (size_t item = 0, count = length_at(analysis, "appeals"); item < count; item++) {
        add_cell(&items, "%zu", item + 1);
        add_number(&items, number_at(analysis, "appeals/%zu", item), 4);
        for (size_t i = 0; i < conditions; i++) {
            add_decimal(&items, number_at(analysis, "conditions/%zu/shares/%zu", i, item), 4);
            add_cell(&items, "%.0f to %.0f",
                     number_at(analysis, "conditions/%zu/best_ranks/%zu", i, item),
                     number_at(analysis, "conditions/%zu/worst_ranks/%zu", i, item));
        }
    }
    print_table(&items, stdout);
    release_table(&items);
}

void report_market(const simulate_options *options)
{
    msfreq_market *market = open_market(options);
    msfreq_analysis *analysis;
    const msfreq_status status = msfreq_market_analyse(market, options->json, &analysis, failure);
    (status == MSFREQ_ERROR_LIMIT ? check_usage : check)(status);
    msfreq_market_free(market);
    if (options->json) {
        puts(msfreq_analysis_json(analysis));
    } else {
        printf("Items: %s. Worlds: %s. Visitors to each: %s.\n\n",
               GROUPED(length_at(analysis, "appeals")), GROUPED(options->worlds),
               GROUPED(options->steps));
        print_summary(analysis);
        putchar('\n');
        print_items(analysis);
    }
    msfreq_analysis_free(analysis);
}
