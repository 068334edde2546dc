/* Whole numbers: degrees, counts and ranks. */
#include "domain/choice.h"
#include "domain/power_tail.h"
#include "model/sample.h"

typedef struct whole_drawing {
    msf_cells cells;
    const msf_kind *kind;
} whole_drawing;

/* Data never pass 64 bits, so neither do their replicates. */
static msfreq_status start_drawing(const msfreq_model *source, msf_table table, msf_range,
                                   uint64_t items, void **drawing, msfreq_error *error)
{
    whole_drawing *self = *drawing = calloc(1, sizeof *self);
    if (!self)
        return MSF_NO_MEMORY(error);
    self->kind = table.kind;
    return msf_cells_for_table(&self->cells, source, items, true, error);
}

static msfreq_status draw(const void *drawing, msf_random *random, uint64_t items, msf_rows *rows)
{
    const whole_drawing *self = drawing;
    const size_t first = rows->length;
    MSF_TRY(msf_draw_table(&self->cells, random, items, rows, nullptr));
    msf_apply_top_code(self->kind, rows, first);
    return MSFREQ_OK;
}

static void release_drawing(void *drawing)
{
    if (drawing)
        msf_cells_release(&((whole_drawing *)drawing)->cells);
    free(drawing);
}

const msf_domain msf_whole_domain = {
    .power_tails = &msf_whole_power_tails,
    .highest_candidate = msf_well_below_xmax,
    .source_range = msf_same_range,
    .start_drawing = start_drawing,
    .draw = draw,
    .release_drawing = release_drawing,
};
