#include "attach/measure/kernel.h"

#include "base/memory.h"
#include "numeric/slope.h"
#include "numeric/special.h"

#include <math.h>
#include <stdlib.h>

void msfreq_kernel_free(msfreq_kernel *kernel)
{
    if (!kernel)
        return;
    msfreq_dataset_free(kernel->snapshot);
    free(kernel->items);
    free(kernel->long_keys);
    free(kernel);
}

static const msf_exponent_estimate *chosen_exponent(const msfreq_kernel *kernel)
{
    return &kernel->findings.explanations[kernel->findings.causes].exponent;
}

double msfreq_kernel_exponent(const msfreq_kernel *kernel)
{
    return kernel ? chosen_exponent(kernel)->value : NAN;
}

double msfreq_kernel_standard_error(const msfreq_kernel *kernel)
{
    return kernel ? chosen_exponent(kernel)->standard_error : NAN;
}

uint64_t msfreq_kernel_attachments(const msfreq_kernel *kernel)
{
    return kernel ? kernel->attachments : 0;
}

const msfreq_dataset *msfreq_kernel_snapshot(const msfreq_kernel *kernel)
{
    return kernel ? kernel->snapshot : nullptr;
}

uint64_t msfreq_kernel_length(const msfreq_kernel *kernel)
{
    return kernel ? kernel->length : 0;
}

#define PUT(array, index, value) ((array) ? (void)((array)[index] = (value)) : (void)0)

msfreq_status msfreq_kernel_bins(const msfreq_kernel *kernel, uint64_t *first, uint64_t *last,
                                 uint64_t *attachments, uint64_t capacity, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(kernel);
    MSF_REQUIRE_CAPACITY(capacity, kernel->length);
    for (size_t i = 0; i < kernel->length; i++) {
        PUT(first, i, kernel->bins[i].first);
        PUT(last, i, kernel->bins[i].last);
        PUT(attachments, i, kernel->bins[i].attachments);
    }
    return MSFREQ_OK;
}

msfreq_status msfreq_kernel_rates(const msfreq_kernel *kernel, double *degrees, double *rates,
                                  uint64_t capacity, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(kernel);
    MSF_REQUIRE_CAPACITY(capacity, kernel->length);
    for (size_t i = 0; i < kernel->length; i++) {
        PUT(degrees, i, kernel->bins[i].degree);
        PUT(rates, i, kernel->bins[i].rate);
    }
    return MSFREQ_OK;
}

msfreq_status msfreq_kernel_intervals(const msfreq_kernel *kernel, double confidence, double *lower,
                                      double *upper, uint64_t capacity, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(kernel);
    MSF_REQUIRE(confidence > 0 && confidence < 1, "the confidence must be between 0 and 1, not %g",
                confidence);
    MSF_REQUIRE_CAPACITY(capacity, kernel->length);
    const double deviations = -msf_normal_quantile((1 - confidence) / 2);
    for (size_t i = 0; i < kernel->length; i++) {
        const msf_kernel_bin *bin = &kernel->bins[i];
        const double factor =
            bin->information > 0 ? exp(deviations / sqrt(bin->information)) : INFINITY;
        PUT(lower, i, bin->rate / factor);
        PUT(upper, i, bin->rate * factor);
    }
    return MSFREQ_OK;
}

msfreq_status msfreq_kernel_snapshot_rates(const msfreq_kernel *kernel, double *rates,
                                           uint64_t capacity, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(kernel);
    MSF_REQUIRE_CAPACITY(capacity, kernel->length);
    for (size_t i = 0; i < kernel->length; i++)
        PUT(rates, i, kernel->bins[i].snapshot_rate);
    return MSFREQ_OK;
}

msfreq_status msfreq_kernel_model_rates(const msfreq_kernel *kernel, const msfreq_model *model,
                                        double *rates, uint64_t capacity, double *exponent,
                                        msfreq_error *error)
{
    MSF_REQUIRE_POINTER(kernel);
    MSF_REQUIRE_POINTER(model);
    MSF_REQUIRE_CAPACITY(capacity, kernel->length);
    uint64_t degrees[MSF_MOST_KERNEL_BINS] = {};
    double found[MSF_MOST_KERNEL_BINS];
    for (size_t i = 0; i < kernel->length; i++)
        degrees[i] = (uint64_t)llround(kernel->bins[i].degree);
    MSF_TRY(msfreq_model_evaluate(model, MSFREQ_ATTACHMENT_RATE, degrees, kernel->length, found,
                                  error));
    msf_slope line = {};
    for (size_t i = 0; i < kernel->length; i++) {
        if (degrees[i] < msfreq_model_xmin(model) || degrees[i] > msfreq_model_xmax(model))
            found[i] = NAN;
        msf_slope_add(&line, log((double)degrees[i]), log(found[i]),
                      (double)kernel->bins[i].attachments);
    }
    msf_copy_out(rates, found, kernel->length, sizeof *found);
    PUT(exponent, 0, msf_slope_of(&line));
    return MSFREQ_OK;
}

uint64_t msfreq_kernel_items(const msfreq_kernel *kernel)
{
    return kernel ? kernel->item_count : 0;
}

uint64_t msfreq_kernel_key_bytes(const msfreq_kernel *kernel)
{
    uint64_t bytes = 0;
    char room[MSF_KEY_DIGITS];
    for (size_t i = 0; i < msfreq_kernel_items(kernel); i++)
        bytes += msf_key_text(kernel->items[i].key, room).length;
    return bytes;
}

static int compare_fitness(const void *a, const void *b)
{
    const msf_item_fitness *first = a, *second = b;
    if (first->fitness != second->fitness)
        return first->fitness < second->fitness ? 1 : -1;
    char rooms[2][MSF_KEY_DIGITS];
    return msf_compare_slices(msf_key_text(first->key, rooms[0]),
                              msf_key_text(second->key, rooms[1]));
}

msfreq_status msfreq_kernel_fitness(const msfreq_kernel *kernel, double *fitness,
                                    uint64_t *attachments, uint64_t capacity, char *keys,
                                    uint64_t key_capacity, uint64_t *offsets, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(kernel);
    MSF_REQUIRE(kernel->items, "fitness was not fitted, because `causes` leaves it out");
    MSF_REQUIRE(!kernel->has_two_sides, "the two sides of a bipartite graph may use the same keys, "
                                        "so fitness by key needs `degree=in` or `degree=out`");
    MSF_REQUIRE_CAPACITY(capacity, kernel->item_count);
    MSF_REQUIRE_CAPACITY(key_capacity, keys ? msfreq_kernel_key_bytes(kernel) : 0);
    msf_item_fitness *sorted = msf_allocate(kernel->item_count, sizeof *sorted);
    if (!sorted)
        return MSF_NO_MEMORY(error);
    msf_copy_out(sorted, kernel->items, kernel->item_count, sizeof *sorted);
    qsort(sorted, kernel->item_count, sizeof *sorted, compare_fitness);
    PUT(offsets, 0, 0);
    for (size_t i = 0, used = 0; i < kernel->item_count; i++) {
        char room[MSF_KEY_DIGITS];
        const msf_slice key = msf_key_text(sorted[i].key, room);
        msf_copy_out(keys ? keys + used : nullptr, key.text, key.length, 1);
        used += key.length;
        PUT(offsets, i + 1, used);
        PUT(fitness, i, sorted[i].fitness);
        PUT(attachments, i, sorted[i].attachments);
    }
    free(sorted);
    return MSFREQ_OK;
}
