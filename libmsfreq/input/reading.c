#include "input/reading.h"

#include "data/dataset.h"

#include <stdlib.h>

void msfreq_reading_free(msfreq_reading *reading)
{
    if (!reading)
        return;
    msf_counts_release(&reading->counts);
    msfreq_dataset_free(reading->dataset);
    for (size_t i = 0; i < MSF_SKIP_REASONS; i++)
        free(reading->first_skipped[i]);
    free(reading);
}

/* Finds which counter holds `degree`: MSF_SIDES stands for the two sides of a bipartite graph. */
static msfreq_status find_side(const msfreq_reading *reading, msfreq_degree degree, size_t *side,
                               msfreq_error *error)
{
    const msf_counts *counts = &reading->counts;
    const bool is_graph = counts->format == MSFREQ_FORMAT_EDGES;
    const bool is_undirected = is_graph && counts->graph == MSFREQ_GRAPH_UNDIRECTED;
    *side = 0;
    MSF_REQUIRE((uint32_t)degree <= MSFREQ_DEGREE_TOTAL, "%d is not one degree", (int)degree);
    if (!counts->counters[1]) {
        MSF_REQUIRE(!degree || !reading->format || is_undirected ||
                        (is_graph && degree == counts->degree),
                    "that degree was not counted");
        return MSFREQ_OK;
    }
    degree = degree ? degree : counts->degree;
    MSF_REQUIRE(degree != MSFREQ_DEGREE_BOTH, "both degrees were counted: ask for in or out");
    MSF_REQUIRE(degree != MSFREQ_DEGREE_TOTAL || counts->graph == MSFREQ_GRAPH_BIPARTITE,
                "that degree was not counted");
    *side = degree == MSFREQ_DEGREE_TOTAL ? MSF_SIDES : degree == MSFREQ_DEGREE_OUT;
    return MSFREQ_OK;
}

static msfreq_status side_dataset(const msfreq_reading *reading, size_t side,
                                  msfreq_dataset **dataset, msfreq_error *error)
{
    const msf_counts *counts = &reading->counts;
    MSF_TRY(msfreq_counter_dataset(counts->counters[side], dataset, error));
    bool is_out = side == 1 || counts->degree == MSFREQ_DEGREE_OUT;
    uint64_t declared = is_out ? reading->sources : reading->targets;
    if (declared > (*dataset)->items + (*dataset)->zeros)
        (*dataset)->zeros = declared - (*dataset)->items;
    return MSFREQ_OK;
}

static msfreq_status both_sides(const msfreq_reading *reading, msfreq_dataset **dataset,
                                msfreq_error *error)
{
    msfreq_dataset *targets = nullptr, *sources = nullptr;
    msfreq_status status = side_dataset(reading, 0, &targets, error);
    if (status == MSFREQ_OK)
        status = side_dataset(reading, 1, &sources, error);
    if (status == MSFREQ_OK)
        status = msfreq_dataset_merge(targets, sources, dataset, error);
    msfreq_dataset_free(targets);
    msfreq_dataset_free(sources);
    return status;
}

msfreq_status msfreq_reading_dataset(const msfreq_reading *reading, msfreq_degree degree,
                                     msfreq_dataset **dataset, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(dataset);
    MSF_REQUIRE_POINTER(reading);
    MSF_REQUIRE(!reading->was_of_events, "a reading of events is only an account of their rows");
    size_t side;
    MSF_TRY(find_side(reading, degree, &side, error));
    if (reading->dataset) {
        *dataset = msf_dataset_hold(reading->dataset);
        return MSFREQ_OK;
    }
    MSF_TRY(side < MSF_SIDES ? side_dataset(reading, side, dataset, error)
                             : both_sides(reading, dataset, error));
    if (reading->unit != 0)
        (*dataset)->kind.unit = reading->unit;
    return MSFREQ_OK;
}

msfreq_status msfreq_reading_counter(const msfreq_reading *reading, msfreq_degree degree,
                                     const msfreq_counter **counter, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(counter);
    MSF_REQUIRE_POINTER(reading);
    MSF_REQUIRE(!reading->was_of_events, "a reading of events is only an account of their rows");
    size_t side;
    MSF_TRY(find_side(reading, degree, &side, error));
    MSF_REQUIRE(side < MSF_SIDES,
                "each side of a bipartite graph has its own keys: choose `degree=in` or out");
    MSF_REQUIRE(reading->counts.counters[side], "only the formats keys, edges and text have keys");
    *counter = reading->counts.counters[side];
    return MSFREQ_OK;
}

msfreq_format msfreq_reading_format(const msfreq_reading *reading)
{
    return reading ? reading->format : MSFREQ_FORMAT_AUTO;
}

const char *msfreq_reading_description(const msfreq_reading *reading)
{
    return reading ? reading->description : nullptr;
}

const char *msfreq_reading_column(const msfreq_reading *reading)
{
    return reading ? reading->column_name : nullptr;
}

uint64_t msfreq_reading_rows(const msfreq_reading *reading)
{
    return reading ? reading->account.rows : 0;
}

uint64_t msfreq_reading_skipped(const msfreq_reading *reading, msfreq_skip reason)
{
    return reading && (uint32_t)reason < MSF_SKIP_REASONS ? reading->account.skipped[reason] : 0;
}

const char *msfreq_reading_first_skipped(const msfreq_reading *reading, msfreq_skip reason)
{
    if (!reading)
        return nullptr;
    return (uint32_t)reason < MSF_SKIP_REASONS && reading->first_skipped[reason]
               ? reading->first_skipped[reason]
               : "";
}
