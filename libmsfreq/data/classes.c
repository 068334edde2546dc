/* Making datasets whose rows are ranges of values. */
#include "data/values.h"

#include <math.h>

typedef struct size_class {
    double lower, upper, count;
} size_class;

static int by_lower_edge(const void *first, const void *second)
{
    const double a = ((const size_class *)first)->lower, b = ((const size_class *)second)->lower;
    return (a > b) - (a < b);
}

/* Whole classes own both their edges, so two that share an edge must be of real values. */
static msfreq_status check_edges(const size_class *classes, size_t length, bool has_upper,
                                 msf_kind *kind, msfreq_error *error)
{
    for (const size_class *each = classes; each < classes + length; each++) {
        const double next = each + 1 < classes + length ? each[1].lower : INFINITY;
        MSF_REQUIRE(each->lower < next, "two classes start at %g", next);
        MSF_REQUIRE(!has_upper || each->upper <= next,
                    "the class from %g to %g overlaps the one from %g", each->lower, each->upper,
                    next);
        kind->real |=
            !msf_is_whole(each->lower) ||
            (isfinite(each->upper) && (!msf_is_whole(each->upper) || each->upper == next));
    }
    return MSFREQ_OK;
}

/* The key just past a class. A real class such as "10 to 19.9" is meant to reach the next one. */
static uint64_t edge_after(const size_class *each, const size_class *next, bool has_upper,
                           bool real)
{
    if (next &&
        (!has_upper || (real && next->lower - each->upper <= (each->upper - each->lower) / 4)))
        return msf_key_from(real, next->lower);
    const uint64_t last = msf_key_from(real, each->upper);
    return last + (!real && last != MSF_NO_END);
}

static msfreq_status lay_out(const size_class *classes, size_t length, bool has_upper,
                             msf_kind *kind, uint64_t *edges, msf_rows *rows, uint64_t *left_out,
                             msfreq_error *error)
{
    size_t edge_count = 0;
    for (size_t i = 0; i < length; i++) {
        const size_class *each = &classes[i];
        const uint64_t count = msf_stored_count(kind, each->count);
        const uint64_t first = msf_key_from(kind->real, each->lower);
        if (first == 0) {
            *left_out += count;
            continue;
        }
        const uint64_t end =
            edge_after(each, i + 1 < length ? each + 1 : nullptr, has_upper, kind->real);
        MSF_REQUIRE(end > first + kind->real, "the class of real values from %g to %g has no width",
                    each->lower, each->upper);
        if (edge_count == 0 || edges[edge_count - 1] != first) /* a gap is an empty class */
            edges[edge_count++] = first;
        edges[edge_count++] = end;
        msf_rows_append(rows, first, count);
    }
    kind->classes = edge_count ? edge_count - 1 : 0;
    kind->edges = edges;
    return MSFREQ_OK;
}

msfreq_status msfreq_dataset_from_classes(const double *lower, const double *upper,
                                          const double *counts, uint64_t length, int32_t real,
                                          msfreq_dataset **dataset, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(dataset);
    MSF_REQUIRE_ARRAY(lower, length);
    MSF_REQUIRE_ARRAY(counts, length);
    msf_kind kind = real ? msf_real_kind : msf_whole_kind;
    MSF_TRY(msf_choose_count_unit(counts, length, &kind, error));
    for (size_t i = 0; i < length; i++)
        MSF_REQUIRE(isfinite(lower[i]) && (!upper || upper[i] >= lower[i]),
                    "class number %zu, from %g to %g, is not a range", i + 1, lower[i],
                    upper ? upper[i] : INFINITY);
    size_class *classes = msf_allocate(length, sizeof *classes);
    uint64_t *edges = msf_allocate(length, 2 * sizeof *edges), left_out = 0;
    msf_rows rows = {};
    msfreq_status status = MSFREQ_OK;
    if (!classes || !edges || !msf_rows_make_room(&rows, length + 1))
        status = MSF_NO_MEMORY(error);
    if (status == MSFREQ_OK) {
        for (size_t i = 0; i < length; i++)
            classes[i] = (size_class){lower[i], upper ? upper[i] : INFINITY, counts[i]};
        qsort(classes, length, sizeof *classes, by_lower_edge);
        status = check_edges(classes, length, upper != nullptr, &kind, error);
    }
    if (status == MSFREQ_OK)
        status = lay_out(classes, length, upper != nullptr, &kind, edges, &rows, &left_out, error);
    if (status == MSFREQ_OK)
        status = msf_dataset_adopt(&rows, &kind, left_out, dataset, error);
    msf_rows_release(&rows);
    free(edges);
    free(classes);
    return status;
}

msfreq_status msfreq_dataset_top_code(const msfreq_dataset *dataset, msfreq_dataset **coded,
                                      msfreq_error *error)
{
    MSF_REQUIRE_RESULT(coded);
    MSF_REQUIRE_POINTER(dataset);
    msf_table table = dataset->table;
    if (table.rows == 0)
        return msf_dataset_new(table, dataset->zeros, coded, error);
    const uint64_t top = table.degrees[table.rows - 1];
    msf_kind kind = dataset->kind;
    const size_t below = msf_table_find(msf_table_of(kind.classes, kind.edges, nullptr), top);
    uint64_t *edges = msf_allocate(below + 2, sizeof *edges);
    if (!edges)
        return MSF_NO_MEMORY(error);
    msf_copy_out(edges, kind.edges, below, sizeof *edges);
    edges[below] = top;
    edges[below + 1] = MSF_NO_END;
    kind.classes = below + 1;
    kind.edges = edges;
    table.kind = &kind;
    const msfreq_status status = msf_dataset_new(table, dataset->zeros, coded, error);
    free(edges);
    return status;
}
