#include "growth/edge_file.h"

#include "messages.h"
#include "number_rows.h"

#include <errno.h>
#include <string.h>

static constexpr uint64_t MOST_ROWS_A_BIRTH = 1000000;

void open_edge_file(edge_file *file, const char *path, bool is_directed, uint64_t birth_degree)
{
    if (birth_degree > MOST_ROWS_A_BIRTH)
        die(EXIT_BAD_USAGE, "--edges would need over a million rows for each birth at xmin");
    *file = (edge_file){.output = open_output(path), .birth_degree = birth_degree};
    fprintf(file->output.stream, "# %s graph\n# source\ttarget\ttime\n",
            is_directed ? "Directed" : "Undirected");
}

static void write_rows(edge_file *file)
{
    const uint64_t *const columns[] = {file->columns[0], file->columns[1], file->columns[2]};
    if (!write_number_rows(file->output.stream, columns, 3, file->rows))
        die(EXIT_BAD_INPUT, "cannot write %s: %s", file->output.path, strerror(errno));
    file->rows = 0;
}

static void add_row(edge_file *file, uint64_t source, uint64_t target, uint64_t time)
{
    file->columns[0][file->rows] = source;
    file->columns[1][file->rows] = target;
    file->columns[2][file->rows] = time;
    if (++file->rows == EDGE_ROWS_AT_ONCE)
        write_rows(file);
}

int32_t write_edges(void *context, const uint64_t *sources, const uint64_t *targets,
                    uint64_t length)
{
    edge_file *file = context;
    for (uint64_t i = 0; i < length; i++) {
        const uint64_t newer = sources[i] > targets[i] ? sources[i] : targets[i];
        const uint64_t time = file->birth_degree ? ++file->steps : newer;
        add_row(file, sources[i], targets[i], time);
        for (uint64_t degree = 1; degree < file->birth_degree && newer > file->newest; degree++)
            add_row(file, sources[i], targets[i], time);
        file->newest = newer;
    }
    return 0;
}

void close_edge_file(edge_file *file)
{
    write_rows(file);
    close_output(&file->output);
}
