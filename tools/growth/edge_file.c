#include "growth/edge_file.h"

#include "messages.h"
#include "number_rows.h"

#include <errno.h>
#include <string.h>

enum {
    ROWS_AT_ONCE = 2048
};

edge_file open_edge_file(const char *path, bool is_directed, bool step_is_link)
{
    edge_file file = {.output = open_output(path), .step_is_link = step_is_link};
    fprintf(file.output.stream, "# %s graph\n# source\ttarget\ttime\n",
            is_directed ? "Directed" : "Undirected");
    return file;
}

int32_t write_edges(void *context, const uint64_t *sources, const uint64_t *targets,
                    uint64_t length)
{
    edge_file *file = context;
    uint64_t times[ROWS_AT_ONCE];
    for (uint64_t rows; length; sources += rows, targets += rows, length -= rows) {
        rows = length < ROWS_AT_ONCE ? length : ROWS_AT_ONCE;
        for (uint64_t i = 0; i < rows; i++) {
            const uint64_t newer = sources[i] > targets[i] ? sources[i] : targets[i];
            times[i] = file->step_is_link ? ++file->written : newer;
        }
        const uint64_t *const columns[] = {sources, targets, times};
        if (!write_number_rows(file->output.stream, columns, 3, rows))
            die(EXIT_BAD_INPUT, "cannot write %s: %s", file->output.path, strerror(errno));
    }
    return 0;
}
