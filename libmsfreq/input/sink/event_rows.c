#include "input/sink/event_rows.h"

#include "base/memory.h"

enum {
    FEWEST_SMALL_NUMBERS = 1 << 22, /* which a pipe of unknown length gets too */
    INPUT_SHIFT = 40                /* no input has 2^40 blocks */
};

msfreq_status msfreq_reader_set_keep_times(msfreq_reader *reader, int32_t keep, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(reader);
    reader->forgets_times = !keep;
    return MSFREQ_OK;
}

static msfreq_status start_log(msf_event_log *log, const msfreq_reader *reader,
                               const msf_layout *layout, uint32_t workers, msfreq_error *error)
{
    const msfreq_graph graph = layout->graph;
    const bool is_link = layout->format == MSFREQ_FORMAT_EDGES;
    const bool has_both_ends =
        is_link && (graph == MSFREQ_GRAPH_UNDIRECTED || reader->degree == MSFREQ_DEGREE_TOTAL);
    log->ends[0] = !is_link                                               ? MSF_COLUMN
                   : has_both_ends || reader->degree == MSFREQ_DEGREE_OUT ? MSF_FROM
                                                                          : MSF_TO;
    log->ends[1] = log->ends[0] == MSF_TO ? MSF_FROM : MSF_TO;
    log->has_times = layout->wanted[MSF_TIME].column;
    log->has_dates = layout->wanted[MSF_TIME].has_dates;
    log->drops_loops = reader->drop_loops;
    log->recorder = msf_recorder_new((msf_recorder_plan){
        .workers = workers,
        .ends = has_both_ends ? 2 : 1,
        .sees_other_end = is_link && !has_both_ends && log->has_times && !reader->forgets_times &&
                          graph != MSFREQ_GRAPH_BIPARTITE,
        .is_bipartite = graph == MSFREQ_GRAPH_BIPARTITE,
        .has_times = log->has_times,
        .has_dates = log->has_dates,
        .forgets_times = reader->forgets_times,
        .small_numbers = MSF_MAX(log->bytes / 4, FEWEST_SMALL_NUMBERS),
        .memory_limit = reader->memory_limit});
    return log->recorder ? MSFREQ_OK : MSF_NO_MEMORY(error);
}

msfreq_status msf_event_log_open(msf_event_log *log, const msfreq_reader *reader,
                                 const msf_layout *layout, uint32_t workers, msfreq_error *error)
{
    log->has_signs = layout->wanted[MSF_WEIGHT].is_sign;
    if (log->inputs++ == 0)
        return start_log(log, reader, layout, workers, error);
    const msf_wanted *time = &layout->wanted[MSF_TIME];
    if (log->has_times == (time->column != 0) && log->has_dates == time->has_dates)
        return MSFREQ_OK;
    return MSF_FAIL(error, MSFREQ_ERROR_AMBIGUOUS,
                    "this input and an earlier one tell time in different ways; they must all "
                    "have dates, or all numbers, or be read with `time=none`");
}

static msfreq_status find_removals(const msf_event_log *log, const msf_batch *batch,
                                   bool *is_removal, msfreq_error *error)
{
    const uint64_t *weights = batch->columns[MSF_WEIGHT].integers;
    for (size_t i = 0; weights && i < batch->rows; i++) {
        is_removal[i] = log->has_signs && weights[i] == MSF_REMOVAL;
        if (weights[i] != 1 && !is_removal[i])
            return MSF_FAIL(error, MSFREQ_ERROR_PARSE,
                            "a row stands for several links, and so does not say when each came");
    }
    return MSFREQ_OK;
}

static msfreq_status take_batch(void *context, uint32_t worker, const msf_batch *batch,
                                msfreq_error *error)
{
    msf_event_log *log = context;
    bool is_removal[MSF_BATCH_ROWS];
    MSF_TRY(find_removals(log, batch, is_removal, error));
    const msf_column *columns = batch->columns;
    bool is_loop[MSF_BATCH_ROWS];
    uint64_t loops = 0;
    for (size_t i = 0; log->drops_loops && i < batch->rows; i++)
        loops += is_loop[i] =
            msf_same_key(msf_column_key(columns[MSF_FROM], i), msf_column_key(columns[MSF_TO], i));
    if (loops)
        atomic_fetch_add(&log->loops, loops);
    msf_event_rows rows = {.block = (log->inputs << INPUT_SHIFT) + batch->block,
                           .length = batch->rows,
                           .times = columns[MSF_TIME].integers,
                           .dropped = loops ? is_loop : nullptr,
                           .removals = log->has_signs ? is_removal : nullptr};
    for (size_t end = 0; end < 2; end++)
        rows.ends[end] = columns[log->ends[end]];
    return msf_recorder_add(log->recorder, worker, &rows, error);
}

msf_consumer msf_event_log_consumer(msf_event_log *log)
{
    return (msf_consumer){take_batch, log};
}
