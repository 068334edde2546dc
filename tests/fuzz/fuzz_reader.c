/* Reads any bytes in the format that MSFREQ_FUZZ_FORMAT numbers. The fast way and the plain way, in
 * small blocks, must agree. */
#include "fuzz.h"

#include "data/dataset.h"
#include "input/reader.h"

static void choose_settings(msfreq_reader *reader, choices *left)
{
    static const char *const COLUMNS[] = {"", "1", "2", "name"};
    static const char *const DELIMITERS[] = {"", "", "", "", ",", "space", "::", "none"};
    const char *format = getenv("MSFREQ_FUZZ_FORMAT");
    msfreq_reader_set_format(reader, (msfreq_format)(format ? *format - '0' : 0), NULL);
    if (!(take_byte(left) & 0x80)) /* as at the end of a plain file */
        return;
    const uint8_t columns = take_byte(left), graph = take_byte(left), layout = take_byte(left);
    msfreq_reader_set_column(reader, COLUMNS[columns & 3], NULL);
    msfreq_reader_set_weight(reader, COLUMNS[columns >> 2 & 3], NULL);
    msfreq_reader_set_delimiter(reader, DELIMITERS[columns >> 4 & 7], NULL);
    msfreq_reader_set_literal(reader, columns >> 7, NULL);
    msfreq_reader_set_degree(reader, (msfreq_degree)(graph & 3), NULL);
    msfreq_reader_set_graph(reader, (msfreq_graph)(graph >> 2 & 3), NULL);
    msfreq_reader_set_drop_loops(reader, graph >> 4 & 1, NULL);
    msfreq_reader_set_unique(reader, graph >> 5 & 1, NULL);
    msfreq_reader_set_header(reader, (msfreq_header)(layout & 3), NULL);
    msfreq_reader_set_skip(reader, layout >> 2 & 1, NULL);
    msfreq_reader_set_unit(reader, layout & 8 ? 0.25 : 0, NULL);
    msfreq_reader_set_decimal(reader, layout & 16 ? "," : "", NULL);
}

static msfreq_dataset *read_bytes(const msfreq_reader *reader, choices bytes)
{
    msfreq_error *error = msfreq_error_new();
    msfreq_source *source = msfreq_source_new();
    msfreq_reading *reading = NULL;
    msfreq_dataset *dataset = NULL;
    if (msfreq_source_add_memory(source, "input", bytes.data, bytes.size, error) ||
        msfreq_reader_read(reader, source, &reading, error) ||
        msfreq_reading_dataset(reading, MSFREQ_DEGREE_DEFAULT, &dataset, error))
        EXPECT(*msfreq_error_message(error) && !dataset);
    msfreq_reading_free(reading);
    msfreq_source_free(source);
    msfreq_error_free(error);
    return dataset;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    choices left = {data, size};
    msfreq_reader *reader = msfreq_reader_new();
    msfreq_reader_set_threads(reader, 1, NULL);
    choose_settings(reader, &left);
    msfreq_dataset *fast = read_bytes(reader, left);
    reader->block_bytes = 16 + size % 97;
    reader->portable = true;
    reader->without_kernel = size % 2;
    msfreq_dataset *plain = read_bytes(reader, left);
    EXPECT(!fast == !plain);
    if (fast) {
        EXPECT(fast->zeros == plain->zeros && fast->table.rows == plain->table.rows);
        EXPECT(memcmp(fast->storage, plain->storage, 2 * fast->table.rows * sizeof(uint64_t)) == 0);
    }
    msfreq_dataset_free(fast);
    msfreq_dataset_free(plain);
    msfreq_reader_free(reader);
    return 0;
}
