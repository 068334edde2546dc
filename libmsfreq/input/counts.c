#include "input/counts.h"

#include "base/memory.h"
#include "data/tally.h"
#include "input/pairs.h"

typedef struct msf_count_worker {
    msf_tally tally;
    size_t tally_charged; /* bytes */
    msf_feeder feeders[MSF_COUNTERS];
    msf_buffer pair_room;
    uint64_t loops;
    uint64_t weights[MSF_BATCH_ROWS];
    msf_key keys[2][MSF_BATCH_ROWS];
} count_worker;

msfreq_status msf_counts_start(msf_counts *counts, const msfreq_reader *reader,
                               msfreq_format format, msfreq_graph graph, uint32_t workers,
                               msfreq_error *error)
{
    MSF_REQUIRE(!reader->drop_loops || graph != MSFREQ_GRAPH_BIPARTITE,
                "--drop-loops does not apply to a bipartite graph, which has no loops");
    counts->format = format;
    counts->graph = graph;
    counts->degree = reader->degree ? reader->degree : MSFREQ_DEGREE_IN;
    counts->drop_loops = reader->drop_loops;
    counts->budget.limit = reader->memory_limit;
    counts->workers = msf_allocate_zeroed(workers, sizeof(count_worker *));
    if (!counts->workers)
        return MSF_NO_MEMORY(error);
    counts->worker_count = workers;

    const bool is_needed[MSF_COUNTERS] = {
        format == MSFREQ_FORMAT_KEYS || format == MSFREQ_FORMAT_EDGES ||
            format == MSFREQ_FORMAT_TEXT,
        (counts->degree == MSFREQ_DEGREE_BOTH && graph != MSFREQ_GRAPH_UNDIRECTED) ||
            (counts->degree == MSFREQ_DEGREE_TOTAL && graph == MSFREQ_GRAPH_BIPARTITE),
        reader->unique};
    for (size_t i = 0; i < MSF_COUNTERS; i++) {
        if (!is_needed[i])
            continue;
        counts->counters[i] = msfreq_counter_new();
        if (!counts->counters[i])
            return MSF_NO_MEMORY(error);
        counts->counters[i]->budget = &counts->budget;
    }
    return MSFREQ_OK;
}

static count_worker *find_worker(msf_counts *counts, uint32_t number)
{
    if (!counts->workers[number]) {
        count_worker *worker = malloc(sizeof *worker);
        if (!worker)
            return NULL;
        memset(worker, 0, offsetof(count_worker, weights));
        for (size_t i = 0; i < MSF_COUNTERS; i++)
            worker->feeders[i].counter = counts->counters[i];
        counts->workers[number] = worker;
    }
    return counts->workers[number];
}

static msfreq_status take_numbers(msf_counts *counts, count_worker *self, const msf_batch *batch,
                                  msfreq_error *error)
{
    const uint64_t *numbers = batch->columns[MSF_COLUMN].integers;
    if (counts->format == MSFREQ_FORMAT_VALUES)
        MSF_TRY(msf_tally_add_degrees(&self->tally, numbers, batch->rows, error));
    for (size_t i = 0; counts->format == MSFREQ_FORMAT_HISTOGRAM && i < batch->rows; i++)
        MSF_TRY(
            msf_tally_add(&self->tally, numbers[i], batch->columns[MSF_WEIGHT].integers[i], error));
    for (size_t i = 0; counts->format == MSFREQ_FORMAT_LAW && i < batch->rows; i++)
        MSF_TRY(msf_tally_add(&self->tally, counts->next_degree++, numbers[i], error));

    size_t charged = self->tally_charged;
    self->tally_charged = self->tally.small_length * sizeof *self->tally.small +
                          self->tally.large_capacity * sizeof *self->tally.large;
    return self->tally_charged == charged
               ? MSFREQ_OK
               : msf_budget_charge(&counts->budget, self->tally_charged - charged, error);
}

/* Unless `counted`, the keys are only marked as seen. */
static msfreq_status feed(msf_feeder *feeder, msf_column keys, const uint64_t *weights,
                          bool counted, size_t rows, msfreq_error *error)
{
    weights = counted ? weights : NULL;
    return keys.keys ? msf_feed_keys(feeder, keys.keys, weights, counted, rows, error)
                     : msf_feed_integers(feeder, keys.integers, weights, counted, rows, error);
}

static msfreq_status feed_ends(const msf_counts *counts, count_worker *self, msf_column from,
                               msf_column to, const uint64_t *weights, size_t rows,
                               msfreq_error *error)
{
    for (size_t side = 0; side < MSF_SIDES && counts->counters[side]; side++) {
        msfreq_degree degree = counts->graph == MSFREQ_GRAPH_UNDIRECTED ? MSFREQ_DEGREE_TOTAL
                               : !counts->counters[1]                   ? counts->degree
                               : side == 0                              ? MSFREQ_DEGREE_IN
                                                                        : MSFREQ_DEGREE_OUT;
        bool shares_nodes = counts->graph != MSFREQ_GRAPH_BIPARTITE;
        if (shares_nodes || degree == MSFREQ_DEGREE_OUT)
            MSF_TRY(
                feed(&self->feeders[side], from, weights, degree != MSFREQ_DEGREE_IN, rows, error));
        if (shares_nodes || degree == MSFREQ_DEGREE_IN)
            MSF_TRY(
                feed(&self->feeders[side], to, weights, degree != MSFREQ_DEGREE_OUT, rows, error));
    }
    return MSFREQ_OK;
}

static msfreq_status feed_pairs(const msf_counts *counts, count_worker *self, msf_column from,
                                msf_column to, const uint64_t *weights, size_t rows,
                                msfreq_error *error)
{
    msf_key *pairs = self->keys[0];
    for (size_t first = 0, row = 0; row < rows; row++) {
        if (!msf_join_pair(msf_column_key(from, row), msf_column_key(to, row),
                           counts->graph != MSFREQ_GRAPH_UNDIRECTED, &self->pair_room, &pairs[row]))
            return MSF_NO_MEMORY(error);
        if (row + 1 < rows && msf_key_kind(pairs[row]) != MSF_KEY_LONG)
            continue;
        MSF_TRY(msf_feed_keys(&self->feeders[MSF_PAIRS], pairs + first,
                              weights ? weights + first : NULL, 1, row + 1 - first, error));
        first = row + 1;
    }
    return MSFREQ_OK;
}

static msfreq_status take_links(const msf_counts *counts, count_worker *self,
                                const msf_batch *batch, msfreq_error *error)
{
    const msf_column from = batch->columns[MSF_FROM], to = batch->columns[MSF_TO];
    const uint64_t *weights = batch->columns[MSF_WEIGHT].integers;
    if (counts->drop_loops) { /* with weight 0, so that the node is still seen */
        uint64_t loops = 0;
        for (size_t i = 0; i < batch->rows; i++) {
            bool is_loop = msf_same_key(msf_column_key(from, i), msf_column_key(to, i));
            self->weights[i] = is_loop ? 0 : weights ? weights[i] : 1;
            loops += is_loop;
        }
        self->loops += loops;
        weights = loops ? self->weights : weights;
    }
    return (counts->counters[MSF_PAIRS] ? feed_pairs : feed_ends)(counts, self, from, to, weights,
                                                                  batch->rows, error);
}

static msfreq_status take_batch(void *context, uint32_t worker, const msf_batch *batch,
                                msfreq_error *error)
{
    msf_counts *counts = context;
    count_worker *self = find_worker(counts, worker);
    if (!self)
        return MSF_NO_MEMORY(error);
    if (counts->format == MSFREQ_FORMAT_EDGES)
        return take_links(counts, self, batch, error);
    if (!counts->counters[0])
        return take_numbers(counts, self, batch, error);
    return feed(&self->feeders[0], batch->columns[MSF_COLUMN], batch->columns[MSF_WEIGHT].integers,
                true, batch->rows, error);
}

msf_consumer msf_counts_consumer(msf_counts *counts)
{
    return (msf_consumer){take_batch, counts};
}

static msfreq_status take_distinct_pairs(void *context, const msf_key *pairs, const uint64_t *times,
                                         size_t length, msfreq_error *error)
{
    msf_counts *counts = context;
    count_worker *self = counts->workers[0];
    for (size_t i = 0; i < length; i++) {
        msf_split_pair(pairs[i], &self->keys[0][i], &self->keys[1][i]);
        self->weights[i] = times[i] > 0;
        counts->repeats += times[i] - self->weights[i];
    }
    return feed_ends(counts, self, (msf_column){.keys = self->keys[0]},
                     (msf_column){.keys = self->keys[1]}, self->weights, length, error);
}

static msfreq_status finish_counter(msf_counts *counts, size_t index, msfreq_error *error)
{
    for (uint32_t i = 0; i < counts->worker_count && counts->counters[index]; i++)
        if (counts->workers[i])
            MSF_TRY(msf_feeder_finish(&counts->workers[i]->feeders[index], error));
    return MSFREQ_OK;
}

static void release_workers(msf_counts *counts)
{
    for (uint32_t i = 0; i < counts->worker_count; i++) {
        count_worker *worker = counts->workers[i];
        if (!worker)
            continue;
        msf_tally_release(&worker->tally);
        for (size_t j = 0; j < MSF_COUNTERS; j++)
            msf_feeder_release(&worker->feeders[j]);
        free(worker->pair_room.bytes);
        free(worker);
    }
    free(counts->workers);
    counts->workers = NULL;
    counts->worker_count = 0;
}

msfreq_status msf_counts_finish(msf_counts *counts, msfreq_error *error)
{
    count_worker *first = find_worker(counts, 0);
    if (!first)
        return MSF_NO_MEMORY(error);
    if (counts->counters[MSF_PAIRS]) {
        MSF_TRY(finish_counter(counts, MSF_PAIRS, error));
        MSF_TRY(msf_counter_walk(counts->counters[MSF_PAIRS], take_distinct_pairs, counts, error));
    }
    for (size_t side = 0; side < MSF_SIDES; side++)
        MSF_TRY(finish_counter(counts, side, error));
    counts->loops = first->loops;
    for (uint32_t i = 1; i < counts->worker_count; i++)
        if (counts->workers[i]) {
            counts->loops += counts->workers[i]->loops;
            MSF_TRY(msf_tally_merge(&first->tally, &counts->workers[i]->tally, error));
        }
    if (!counts->counters[0])
        MSF_TRY(msf_tally_dataset(&first->tally, &counts->dataset, error));
    release_workers(counts);
    msfreq_counter_free(counts->counters[MSF_PAIRS]);
    counts->counters[MSF_PAIRS] = NULL;
    return MSFREQ_OK;
}

void msf_counts_release(msf_counts *counts)
{
    release_workers(counts);
    for (size_t i = 0; i < MSF_COUNTERS; i++)
        msfreq_counter_free(counts->counters[i]);
    msfreq_dataset_free(counts->dataset);
}
