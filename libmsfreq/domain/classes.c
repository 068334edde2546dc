/* Classes: only the number of items between each pair of edges is known (Virkar and Clauset, 2014).
 */
#include "domain/choice.h"
#include "domain/class_tail.h"
#include "numeric/binomial.h"

typedef struct class_drawing {
    size_t length;
    struct drawn_class {
        uint64_t first;
        msf_chance chance; /* of this class, for an item in no earlier one */
    } at[];
} class_drawing;

static msfreq_status start_drawing(const msfreq_model *source, msf_table table, msf_range range,
                                   uint64_t, void **drawing, msfreq_error *error)
{
    const msf_kind *kind = table.kind;
    /* The last edge starts a class too, unless it stands for no end. */
    const msf_table starts =
        msf_table_range(msf_table_of(kind->classes + 1, kind->edges, kind->edges), range.first,
                        MSF_MIN(range.last, MSF_NO_END - 1));
    class_drawing *self = *drawing = malloc(sizeof *self + starts.rows * sizeof *self->at);
    if (!self)
        return MSF_NO_MEMORY(error);
    self->length = starts.rows;
    double above = 0;
    for (size_t i = starts.rows; i-- > 0;) {
        const uint64_t first = starts.degrees[i],
                       last = MSF_MIN(msf_class_end(kind, first), range.last);
        const double mass = exp(msf_model_log_sum(source, first, last) - source->log_mass);
        self->at[i] = (struct drawn_class){first, msf_chance_of(above > 0 ? mass : 1, above)};
        above += mass;
    }
    return MSFREQ_OK;
}

static msfreq_status draw(const void *drawing, msf_random *random, uint64_t items, msf_rows *rows)
{
    const class_drawing *self = drawing;
    if (!msf_rows_make_room(rows, self->length + 1))
        return MSFREQ_ERROR_MEMORY;
    for (size_t i = 0; i < self->length; i++) {
        const uint64_t count = msf_binomial(random, items, &self->at[i].chance);
        msf_rows_append(rows, self->at[i].first, count);
        items -= count;
    }
    return MSFREQ_OK;
}

/* One parameter fits two classes exactly, so a search leaves a row to spare. */
#define CLASS_OPERATIONS                                                                           \
    .spare_rows = 1, .highest_candidate = msf_well_below_xmax, .source_range = msf_same_range,     \
    .start_drawing = start_drawing, .draw = draw, .release_drawing = free

const msf_domain msf_whole_class_domain = {CLASS_OPERATIONS};
const msf_domain msf_real_class_domain = {.power_tails = &msf_class_power_tails, CLASS_OPERATIONS};
