#include "growth/edge_file.h"

#include "messages.h"

#include <errno.h>
#include <string.h>

enum {
    ROWS_AT_ONCE = 2048,
    ROW_BYTES = 3 * 21
};

edge_file open_edge_file(const char *path, bool is_directed, bool step_is_link)
{
    edge_file file = {.output = open_output(path), .step_is_link = step_is_link};
    fprintf(file.output.stream, "# %s graph\n# source\ttarget\ttime\n",
            is_directed ? "Directed" : "Undirected");
    return file;
}

/* Writes backwards from `end`. printf would take ten times as long as growing the graph. */
static char *put_number(char *end, uint64_t number, char after)
{
    *--end = after;
    for (; number >= 100; number /= 100) {
        const unsigned pair = (unsigned)(number % 100);
        *--end = (char)('0' + pair % 10);
        *--end = (char)('0' + pair / 10);
    }
    do
        *--end = (char)('0' + number % 10);
    while (number /= 10);
    return end;
}

int32_t write_edges(void *context, const uint64_t *sources, const uint64_t *targets,
                    uint64_t length)
{
    edge_file *file = context;
    char text[ROWS_AT_ONCE * ROW_BYTES];
    for (uint64_t first = 0; first < length; first += ROWS_AT_ONCE) {
        char *start = text + sizeof text;
        for (uint64_t i = length - first < ROWS_AT_ONCE ? length : first + ROWS_AT_ONCE;
             i-- > first;) {
            const uint64_t newer = sources[i] > targets[i] ? sources[i] : targets[i];
            start = put_number(start, file->step_is_link ? file->written + i + 1 : newer, '\n');
            start = put_number(put_number(start, targets[i], '\t'), sources[i], '\t');
        }
        if (fwrite(start, (size_t)(text + sizeof text - start), 1, file->output.stream) != 1)
            die(EXIT_BAD_INPUT, "cannot write %s: %s", file->output.path, strerror(errno));
    }
    file->written += length;
    return 0;
}
