/* The public calls that read a source. */
#include "base/memory.h"
#include "base/threads.h"
#include "input/inputs.h"
#include "input/settings/checks.h"

enum {
    MOST_DEFAULT_WORKERS = 16 /* blocks are read in turn, so more would only wait */
};

static msfreq_status read_events(const msfreq_reader *reader, const msfreq_source *source,
                                 uint32_t workers, msfreq_events **events, msfreq_reading *reading,
                                 msfreq_error *error)
{
    msfreq_reader settings = *reader;
    settings.reads_events = reading->was_of_events = true;
    msf_event_log log = {.bytes = msf_source_size(source)};
    msfreq_status status =
        msf_read_inputs(&settings, source, workers, reading, &log, nullptr, error);
    if (status == MSFREQ_OK)
        status = log.recorder ? msf_recorder_finish(log.recorder, events, error)
                              : msfreq_events_from_items(nullptr, nullptr, 0, events, error);
    msf_recorder_free(log.recorder);
    return status;
}

/* Reads events if there is a place for them, and else counts. */
static msfreq_status try_reading(const msfreq_reader *reader, const msfreq_source *source,
                                 uint32_t workers, msfreq_events **events, msfreq_reading **reading,
                                 msfreq_error *error)
{
    msfreq_reading *made = calloc(1, sizeof *made);
    if (!made)
        return MSF_NO_MEMORY(error);
    const msfreq_status status =
        events ? read_events(reader, source, workers, events, made, error)
               : msf_read_inputs(reader, source, workers, made, nullptr, nullptr, error);
    if (status == MSFREQ_OK) {
        *reading = made;
        return status;
    }
    /* A list of items that proves to be several files is read again, to add up their rows. */
    msfreq_reader joined = *reader;
    joined.is_joined = made->proved_joined && msf_source_can_repeat(source);
    msfreq_reading_free(made);
    return joined.is_joined ? try_reading(&joined, source, workers, events, reading, error)
                            : status;
}

/* Each thread has counts of its own, and that must never make a job fail. So one that runs short of
 * memory starts again on one thread, and one that could not start again has only one under a limit.
 */
static msfreq_status read_source(const msfreq_reader *reader, const msfreq_source *source,
                                 msfreq_events **events, msfreq_reading **reading,
                                 msfreq_error *error)
{
    const uint32_t threads = msf_threads_resolve(reader->threads);
    const uint32_t workers = reader->threads ? threads : MSF_MIN(threads, MOST_DEFAULT_WORKERS);
    const bool can_repeat = msf_source_can_repeat(source);
    if (workers > 1 && (can_repeat || !reader->memory_limit)) {
        const msfreq_status status = try_reading(reader, source, workers, events, reading, error);
        if (!can_repeat || (status != MSFREQ_ERROR_MEMORY &&
                            !(status == MSFREQ_ERROR_LIMIT && reader->memory_limit)))
            return status;
    }
    return try_reading(reader, source, 1, events, reading, error);
}

msfreq_status msfreq_reader_read(const msfreq_reader *reader, const msfreq_source *source,
                                 msfreq_reading **reading, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(reading);
    MSF_REQUIRE_POINTER(reader);
    MSF_REQUIRE_POINTER(source);
    MSF_REQUIRE(!*reader->columns[MSF_TIME] && !reader->ignores_time,
                "`time` applies only to events");
    return read_source(reader, source, nullptr, reading, error);
}

msfreq_status msfreq_reader_read_events(const msfreq_reader *reader, const msfreq_source *source,
                                        msfreq_events **events, msfreq_reading **reading,
                                        msfreq_error *error)
{
    if (reading)
        *reading = nullptr;
    MSF_REQUIRE_RESULT(events);
    MSF_REQUIRE_POINTER(reader);
    MSF_REQUIRE_POINTER(source);
    MSF_TRY(msf_check_event_settings(reader, source, error));
    if (reading)
        return read_source(reader, source, events, reading, error);
    msfreq_reading *unseen;
    MSF_TRY(read_source(reader, source, events, &unseen, error));
    msfreq_status status = MSFREQ_OK;
    if (unseen->first_skipped[MSFREQ_SKIP_MISSING]) {
        status = MSF_FAIL(error, MSFREQ_ERROR_PARSE,
                          "%s: a value is missing; such rows are skipped if a reading reports them",
                          unseen->first_skipped[MSFREQ_SKIP_MISSING]);
        msfreq_events_free(*events);
        *events = nullptr;
    }
    msfreq_reading_free(unseen);
    return status;
}

msfreq_status msfreq_reader_read_numbers(const msfreq_reader *reader, const msfreq_source *source,
                                         msfreq_numbers_fn take, void *context, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(reader);
    MSF_REQUIRE_POINTER(source);
    MSF_REQUIRE_POINTER(take);
    bool chooses_column = false;
    for (size_t role = 0; role < MSF_ROLES; role++)
        chooses_column |= *reader->columns[role] != '\0';
    MSF_REQUIRE(!chooses_column && !msf_implied_format(reader, "") && reader->unit == 0,
                "no format, column or unit applies to a list of numbers");
    msfreq_reader settings = *reader;
    settings.reads_list = true;
    msfreq_reading *reading = calloc(1, sizeof *reading);
    const msfreq_status status = reading ? msf_read_inputs(&settings, source, 1, reading, nullptr,
                                                           &(msf_list){take, context, 0}, error)
                                         : MSF_NO_MEMORY(error);
    msfreq_reading_free(reading);
    return status;
}

msfreq_status msfreq_reader_read_file(const msfreq_reader *reader, const char *path,
                                      msfreq_dataset **dataset, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(dataset);
    MSF_REQUIRE_POINTER(path);
    msf_input file = {.kind = MSF_INPUT_FILE, .name = (char *)path};
    msfreq_reading *reading;
    MSF_TRY(msfreq_reader_read(reader, &(msfreq_source){&file, 1, 1}, &reading, error));
    const msf_account *account = &reading->account;
    msfreq_status status;
    if (account->skipped[MSFREQ_SKIP_MISSING])
        status =
            MSF_FAIL_AT(error, MSFREQ_ERROR_PARSE, path, account->first_line[MSFREQ_SKIP_MISSING],
                        "a value is missing; msfreq_reader_read skips such rows and reports them");
    else
        status = msfreq_reading_dataset(reading, MSFREQ_DEGREE_DEFAULT, dataset, error);
    msfreq_reading_free(reading);
    return status;
}
