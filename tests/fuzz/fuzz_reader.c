/* Reads any bytes in the format that MSFREQ_FUZZ_FORMAT numbers or, past the last, as events. The
 * fast way and the plain way, in small blocks, must agree. */
#include "fuzz.h"

#include "data/dataset.h"
#include "input/settings/reader.h"

static int chosen_format(void)
{
    const char *format = getenv("MSFREQ_FUZZ_FORMAT");
    return format ? *format - '0' : 0;
}

static void choose_settings(msfreq_reader *reader, choices *left)
{
    static const char *const COLUMNS[] = {"", "1", "2", "name"};
    static const char *const DELIMITERS[] = {"", "", "", "", ",", "space", "::", "none"};
    static const char *const TIMES[] = {"", "none", "2", "3"};
    msfreq_reader_set_format(reader, (msfreq_format)chosen_format(), nullptr);
    if (!(take_byte(left) & 0x80)) /* as at the end of a plain file */
        return;
    const uint8_t columns = take_byte(left), graph = take_byte(left), layout = take_byte(left);
    msfreq_reader_set_column(reader, COLUMNS[columns & 3], nullptr);
    msfreq_reader_set_weight(reader, COLUMNS[columns >> 2 & 3], nullptr);
    msfreq_reader_set_delimiter(reader, DELIMITERS[columns >> 4 & 7], nullptr);
    msfreq_reader_set_literal(reader, columns >> 7, nullptr);
    msfreq_reader_set_degree(reader, (msfreq_degree)(graph & 3), nullptr);
    msfreq_reader_set_graph(reader, (msfreq_graph)(graph >> 2 & 3), nullptr);
    msfreq_reader_set_drop_loops(reader, graph >> 4 & 1, nullptr);
    msfreq_reader_set_unique(reader, graph >> 5 & 1, nullptr);
    msfreq_reader_set_header(reader, (msfreq_header)(layout & 3), nullptr);
    msfreq_reader_set_skip(reader, layout >> 2 & 1, nullptr);
    msfreq_reader_set_unit(reader, layout & 8 ? 0.25 : 0, nullptr);
    msfreq_reader_set_decimal(reader, layout & 16 ? "," : "", nullptr);
    msfreq_reader_set_real(reader, graph >> 6 & 1, nullptr);
    msfreq_reader_set_keep_totals(reader, graph >> 7, nullptr);
    msfreq_reader_set_encoding(reader, layout & 128 ? "latin1" : "", nullptr);
    if (chosen_format() > MSFREQ_FORMAT_CLASSES)
        msfreq_reader_set_time(reader, TIMES[layout >> 5 & 3], nullptr);
}

static msfreq_status count(const msfreq_reader *reader, const msfreq_source *source,
                           msfreq_dataset **dataset, msfreq_error *error)
{
    msfreq_reading *reading = nullptr;
    msfreq_status status = msfreq_reader_read(reader, source, &reading, error);
    if (status == MSFREQ_OK)
        status = msfreq_reading_dataset(reading, MSFREQ_DEGREE_DEFAULT, dataset, error);
    msfreq_reading_free(reading);
    return status;
}

/* Gives the final snapshot, and the exponent. */
static msfreq_status measure(const msfreq_reader *reader, const msfreq_source *source,
                             msfreq_dataset **dataset, double *exponent, msfreq_error *error)
{
    msfreq_analyser *analyser = msfreq_analyser_new();
    msfreq_events *events = nullptr;
    msfreq_kernel *kernel = nullptr;
    msfreq_status status = msfreq_reader_read_events(reader, source, &events, nullptr, error);
    if (status == MSFREQ_OK)
        status = msfreq_analyser_measure(analyser, events, &kernel, error);
    if (status == MSFREQ_OK) {
        *exponent = msfreq_kernel_exponent(kernel);
        status = msfreq_dataset_shift(msfreq_kernel_snapshot(kernel), 0, dataset, error);
    }
    msfreq_kernel_free(kernel);
    msfreq_events_free(events);
    msfreq_analyser_free(analyser);
    return status;
}

static msfreq_dataset *read_bytes(const msfreq_reader *reader, choices bytes, double *exponent)
{
    msfreq_error *error = msfreq_error_new();
    msfreq_source *source = msfreq_source_new();
    msfreq_dataset *dataset = nullptr;
    if (msfreq_source_add_memory(source, "input", bytes.data, bytes.size, error) ||
        (chosen_format() > MSFREQ_FORMAT_CLASSES
             ? measure(reader, source, &dataset, exponent, error)
             : count(reader, source, &dataset, error)))
        EXPECT(*msfreq_error_message(error) && !dataset);
    msfreq_source_free(source);
    msfreq_error_free(error);
    return dataset;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    choices left = {data, size};
    msfreq_reader *reader = msfreq_reader_new();
    msfreq_reader_set_threads(reader, 1, nullptr);
    choose_settings(reader, &left);
    double fast_exponent = 0, plain_exponent = 0;
    msfreq_dataset *fast = read_bytes(reader, left, &fast_exponent);
    reader->block_bytes = 16 + size % 97;
    reader->portable = true;
    reader->without_simd = size % 2;
    msfreq_dataset *plain = read_bytes(reader, left, &plain_exponent);
    EXPECT(!fast == !plain && fast_exponent == plain_exponent);
    if (fast) {
        EXPECT(fast->zeros == plain->zeros && fast->table.rows == plain->table.rows);
        for (size_t i = 0; i < fast->table.rows; i++)
            EXPECT(fast->table.degrees[i] == plain->table.degrees[i] &&
                   fast->table.counts[i] == plain->table.counts[i]);
    }
    msfreq_dataset_free(fast);
    msfreq_dataset_free(plain);
    msfreq_reader_free(reader);
    return 0;
}
