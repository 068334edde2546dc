#include "input/sink/counts.h"

#include "base/memory.h"
#include "input/parse/layout.h"

typedef struct msf_count_worker {
    msf_inlet inlets[MSF_SIDES];
    uint64_t links, loops;
    uint64_t weights[MSF_BATCH_ROWS];
} count_worker;

static msfreq_status start_counters(msf_counts *counts, uint32_t workers, msf_budget *budget,
                                    msfreq_error *error)
{
    counts->workers = msf_allocate_zeroed(workers, sizeof(count_worker *));
    if (!counts->workers)
        return MSF_NO_MEMORY(error);
    counts->worker_count = workers;

    const bool is_needed[MSF_SIDES] = {
        true,
        (counts->degree == MSFREQ_DEGREE_BOTH && counts->graph != MSFREQ_GRAPH_UNDIRECTED) ||
            (counts->degree == MSFREQ_DEGREE_TOTAL && counts->graph == MSFREQ_GRAPH_BIPARTITE)};
    for (size_t i = 0; i < MSF_SIDES; i++) {
        if (!is_needed[i])
            continue;
        counts->counters[i] = msf_counter_new(budget);
        if (!counts->counters[i])
            return MSF_NO_MEMORY(error);
    }
    return MSFREQ_OK;
}

msfreq_status msf_counts_start(msf_counts *counts, const msfreq_reader *reader,
                               msfreq_format format, msfreq_graph graph, uint32_t workers,
                               msfreq_error *error)
{
    MSF_REQUIRE(!reader->drop_loops || graph != MSFREQ_GRAPH_BIPARTITE,
                "`drop_loops` does not apply to a bipartite graph, which has no loops");
    counts->format = format;
    counts->graph = graph;
    counts->degree = reader->degree ? reader->degree : MSFREQ_DEGREE_IN;
    counts->drop_loops = reader->drop_loops;
    counts->budget.limit = reader->memory_limit;
    MSF_TRY(start_counters(counts, workers, &counts->budget, error));
    if (reader->unique)
        counts->set = msf_link_set_new(graph != MSFREQ_GRAPH_UNDIRECTED, workers, &counts->budget);
    return reader->unique && !counts->set ? MSF_NO_MEMORY(error) : MSFREQ_OK;
}

static count_worker *find_worker(msf_counts *counts, uint32_t number)
{
    if (!counts->workers[number]) {
        count_worker *worker = malloc(sizeof *worker);
        if (!worker)
            return nullptr;
        memset(worker, 0, offsetof(count_worker, weights));
        for (size_t i = 0; i < MSF_SIDES && counts->counters[i]; i++)
            worker->inlets[i] = msf_inlet_of(&counts->counters[i]->store);
        counts->workers[number] = worker;
    }
    return counts->workers[number];
}

/* Unless `counted`, the keys are only marked as seen. */
static msfreq_status feed(msf_inlet *inlet, msf_column keys, const uint64_t *weights, bool counted,
                          size_t rows, msfreq_error *error)
{
    weights = counted ? weights : nullptr;
    return keys.keys
               ? msf_inlet_feed_keys(inlet, keys.keys, weights, counted, rows, error)
               : msf_feed_integers(&inlet->keys, keys.integers, weights, counted, rows, error);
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
                feed(&self->inlets[side], from, weights, degree != MSFREQ_DEGREE_IN, rows, error));
        if (shares_nodes || degree == MSFREQ_DEGREE_IN)
            MSF_TRY(
                feed(&self->inlets[side], to, weights, degree != MSFREQ_DEGREE_OUT, rows, error));
    }
    return MSFREQ_OK;
}

/* A loop that is left out gets the weight 0, so that its node is still seen. */
static msfreq_status take_links(const msf_counts *counts, uint32_t worker, const msf_batch *batch,
                                msfreq_error *error)
{
    count_worker *self = counts->workers[worker];
    const msf_column from = batch->columns[MSF_FROM], to = batch->columns[MSF_TO];
    const uint64_t *weights = batch->columns[MSF_WEIGHT].integers;
    uint64_t loops = 0;
    for (size_t side = 0; side < MSF_SIDES && counts->counters[side] && batch->lone_count; side++)
        if (counts->graph != MSFREQ_GRAPH_BIPARTITE || side == 1 ||
            counts->degree == MSFREQ_DEGREE_OUT)
            MSF_TRY(msf_inlet_feed_keys(&self->inlets[side], batch->lone_nodes, nullptr, 0,
                                        batch->lone_count, error));
    for (size_t i = 0; counts->drop_loops && i < batch->rows; i++) {
        const bool is_loop = msf_same_key(msf_column_key(from, i), msf_column_key(to, i));
        self->weights[i] = is_loop ? 0 : weights ? weights[i] : 1;
        loops += is_loop;
    }
    self->loops += loops;
    self->links += batch->rows - loops;
    return counts->set ? msf_link_set_add(counts->set, worker, from, to, batch->rows, error)
                       : feed_ends(counts, self, from, to, loops ? self->weights : weights,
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
        return take_links(counts, worker, batch, error);
    return feed(&self->inlets[0], batch->columns[MSF_COLUMN], batch->columns[MSF_WEIGHT].integers,
                true, batch->rows, error);
}

msf_consumer msf_counts_consumer(msf_counts *counts)
{
    return (msf_consumer){take_batch, counts};
}

static msfreq_status finish_counter(msf_counts *counts, size_t index, msfreq_error *error)
{
    for (uint32_t i = 0; i < counts->worker_count && counts->counters[index]; i++)
        if (counts->workers[i])
            MSF_TRY(msf_inlet_finish(&counts->workers[i]->inlets[index],
                                     &counts->counters[index]->own, error));
    return MSFREQ_OK;
}

static void release_workers(msf_counts *counts)
{
    for (uint32_t i = 0; i < counts->worker_count; i++) {
        count_worker *worker = counts->workers[i];
        if (!worker)
            continue;
        for (size_t j = 0; j < MSF_SIDES; j++)
            msf_inlet_release(&worker->inlets[j]);
        free(worker);
    }
    free(counts->workers);
    counts->workers = nullptr;
    counts->worker_count = 0;
}

static msfreq_status feed_net_degrees(void *inlet, const msf_key *keys, const uint64_t *sums,
                                      size_t length, msfreq_error *error)
{
    for (size_t i = 0; i < length; i++) {
        const uint64_t added = sums[i] % MSF_REMOVAL, removed = sums[i] / MSF_REMOVAL;
        char room[MSF_KEY_DIGITS];
        if (removed > added)
            return MSF_FAIL(
                error, MSFREQ_ERROR_PARSE,
                "more links of node '%.*s' are removed than were added, so the start of the "
                "network's history is missing",
                MSF_QUOTED(msf_key_text(keys[i], room)));
        MSF_TRY(msf_inlet_feed_keys(inlet, &keys[i], nullptr, added - removed, 1, error));
    }
    return MSFREQ_OK;
}

/* Replaces a counter that has additions and removals in the two halves of each degree. */
static msfreq_status subtract_removals(msf_counts *counts, msfreq_counter **counter,
                                       msfreq_error *error)
{
    msfreq_counter *gross = *counter, *net = *counter = msf_counter_new(&counts->budget);
    const msfreq_status status =
        net ? msf_counter_walk(gross, feed_net_degrees, &net->own, error) : MSF_NO_MEMORY(error);
    msfreq_counter_free(gross);
    return status == MSFREQ_OK ? msf_inlet_flush(&net->own, error) : status;
}

static msfreq_status gather_workers(msf_counts *counts, msfreq_error *error)
{
    for (size_t side = 0; side < MSF_SIDES; side++)
        MSF_TRY(finish_counter(counts, side, error));
    for (uint32_t i = 0; i < counts->worker_count; i++)
        if (counts->workers[i]) {
            counts->links += counts->workers[i]->links;
            counts->loops += counts->workers[i]->loops;
        }
    release_workers(counts);
    return MSFREQ_OK;
}

static msfreq_status take_numbered(void *counts, uint32_t worker, const uint64_t *from,
                                   const uint64_t *to, size_t length, msfreq_error *error)
{
    const msf_batch batch = {.rows = length,
                             .columns = {[MSF_FROM].integers = from, [MSF_TO].integers = to}};
    return take_batch(counts, worker, &batch, error);
}

typedef struct node_namer {
    const msf_link_set *set;
    msf_inlet *inlet;
} node_namer;

static msfreq_status feed_named(void *context, const msf_key *numbers, const uint64_t *degrees,
                                size_t length, msfreq_error *error)
{
    const node_namer *namer = context;
    msf_key keys[MSF_WALKED_AT_ONCE];
    for (size_t i = 0; i < length; i++)
        keys[i] = msf_link_set_key(namer->set, numbers[i].low);
    return msf_inlet_feed_keys(namer->inlet, keys, degrees, 0, length, error);
}

/* Counts the distinct links by the numbers of their nodes, which are dense and so quick to count,
 * and then gives each node's degree to its key. */
static msfreq_status count_set(msf_counts *counts, uint32_t workers, msf_counts *numbered,
                               msfreq_error *error)
{
    MSF_TRY(start_counters(numbered, workers, &counts->budget, error));
    MSF_TRY(msf_link_set_drain(counts->set, take_numbered, numbered, error));
    MSF_TRY(gather_workers(numbered, error));
    counts->repeats = counts->links - numbered->links;
    for (size_t side = 0; side < MSF_SIDES && counts->counters[side]; side++) {
        node_namer namer = {counts->set, &counts->counters[side]->own};
        MSF_TRY(msf_counter_walk(numbered->counters[side], feed_named, &namer, error));
        MSF_TRY(msf_inlet_flush(namer.inlet, error));
    }
    msf_link_set_free(counts->set);
    counts->set = nullptr;
    return MSFREQ_OK;
}

msfreq_status msf_counts_finish(msf_counts *counts, msfreq_error *error)
{
    const uint32_t workers = counts->worker_count;
    MSF_TRY(gather_workers(counts, error));
    if (counts->set) {
        msf_counts numbered = {.format = counts->format,
                               .graph = counts->graph,
                               .degree = counts->degree,
                               .drop_loops = counts->drop_loops};
        const msfreq_status status = count_set(counts, workers, &numbered, error);
        msf_counts_release(&numbered);
        return status;
    }
    for (size_t side = 0; side < MSF_SIDES && counts->counters[side] && counts->has_removals;
         side++)
        MSF_TRY(subtract_removals(counts, &counts->counters[side], error));
    return MSFREQ_OK;
}

void msf_counts_release(msf_counts *counts)
{
    release_workers(counts);
    for (size_t i = 0; i < MSF_SIDES; i++)
        msfreq_counter_free(counts->counters[i]);
    msf_link_set_free(counts->set);
}
