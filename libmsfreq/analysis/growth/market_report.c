/* What a market shows: its worlds with feedback, beside the same worlds without. */
#include "analysis/analysis.h"
#include "base/memory.h"
#include "growth/market.h"
#include "growth/worlds.h"

static json_t *json_wholes(const uint64_t *values, size_t length)
{
    json_t *array = json_array();
    for (size_t i = 0; i < length; i++)
        msf_json_append(&array, msf_json_whole(values[i]));
    return array;
}

static json_t *json_condition(const msfreq_worlds *worlds, double feedback, bool with_choices)
{
    const size_t items = worlds->items;
    json_t *choices = with_choices ? json_array() : json_null();
    for (size_t world = 0; with_choices && world < worlds->length; world++)
        msf_json_append(&choices, json_wholes(worlds->choices + world * items, items));
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "feedback",
                     msf_json_number(feedback), "gini",
                     msf_json_number(msfreq_worlds_inequality(worlds)), "unpredictability",
                     msf_json_number(msfreq_worlds_unpredictability(worlds)), "ginis",
                     msf_json_numbers(worlds->ginis, worlds->length), "shares",
                     msf_json_numbers(worlds->shares, items), "best_ranks",
                     json_wholes(worlds->best_ranks, items), "worst_ranks",
                     json_wholes(worlds->worst_ranks, items), "choices", choices);
}

static void describe_condition(const msfreq_worlds *worlds, double feedback, msf_text *verdict)
{
    msf_text_add(verdict, "%s feedback, the inequality (Gini) is %.3f",
                 feedback > 0 ? "With" : "Without", msfreq_worlds_inequality(worlds));
    if (worlds->length > 1)
        msf_text_add(verdict, ", and an item's share differs between worlds by %.3g",
                     msfreq_worlds_unpredictability(worlds));
    msf_text_add(verdict, ".\n");
}

msfreq_status msfreq_market_analyse(const msfreq_market *market, int32_t with_choices,
                                    msfreq_analysis **analysis, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(analysis);
    MSF_REQUIRE_POINTER(market);
    msfreq_market settings = *market;
    json_t *conditions = json_array(), *appeals = nullptr;
    msf_text verdict = {};
    for (int runs = market->feedback > 0 ? 2 : 1; runs > 0; runs--, settings.feedback = 0) {
        msfreq_worlds *worlds;
        const msfreq_status status = msfreq_market_run(&settings, &worlds, error);
        if (status != MSFREQ_OK) {
            json_decref(conditions);
            free(verdict.bytes);
            return status;
        }
        msf_json_append(&conditions, json_condition(worlds, settings.feedback, with_choices));
        describe_condition(worlds, settings.feedback, &verdict);
        appeals = runs == 1 ? msf_json_numbers(worlds->appeals, worlds->items) : nullptr;
        msfreq_worlds_free(worlds);
    }
    json_t *members =
        json_pack("{s:s, s:o, s:o, s:o, s:o, s:o}", "process", "market", "steps",
                  msf_json_whole(market->visitors), "seed", msf_json_seed(market->seed), "worlds",
                  msf_json_whole(market->worlds), "appeals", appeals, "conditions", conditions);
    return msf_analysis_new(members, &verdict, (msf_views){}, analysis, error);
}
