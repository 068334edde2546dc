#include "data/events/sightings.h"

enum {
    PAGE_LENGTH = 1 << 16,
    PAGE_BYTES = PAGE_LENGTH * sizeof(atomic_uint_fast64_t),
    PAGES = (INT32_MAX / PAGE_LENGTH) + 1
};

msfreq_status msf_sightings_start(msf_sightings *self, msf_budget *budget, msfreq_error *error)
{
    return msf_budget_allocate(budget, PAGES * sizeof *self->pages, &self->pages, error);
}

static msfreq_status add_page(msf_sightings *self, size_t index, msf_budget *budget,
                              msfreq_error *error)
{
    atomic_uint_fast64_t *page, *none = nullptr;
    MSF_TRY(msf_budget_allocate(budget, PAGE_BYTES, &page, error));
    if (!atomic_compare_exchange_strong(&self->pages[index], &none, page))
        msf_budget_free(budget, page, PAGE_BYTES);
    return MSFREQ_OK;
}

msfreq_status msf_sightings_note(msf_sightings *self, const uint32_t *numbers,
                                 const uint64_t *ranks, size_t length, msf_budget *budget,
                                 msfreq_error *error)
{
    for (size_t i = 0; i < length; i++) {
        const size_t index = numbers[i] / PAGE_LENGTH;
        if (!atomic_load(&self->pages[index]))
            MSF_TRY(add_page(self, index, budget, error));
        atomic_uint_fast64_t *cell = atomic_load(&self->pages[index]) + numbers[i] % PAGE_LENGTH;
        uint_fast64_t known = atomic_load_explicit(cell, memory_order_relaxed);
        while (known < ~ranks[i] && !atomic_compare_exchange_weak(cell, &known, ~ranks[i]))
            continue;
    }
    return MSFREQ_OK;
}

uint64_t msf_first_sighting(const msf_sightings *self, uint32_t number)
{
    atomic_uint_fast64_t *page = atomic_load(&self->pages[number / PAGE_LENGTH]);
    return page ? ~atomic_load(&page[number % PAGE_LENGTH]) : MSF_NEVER_SEEN;
}

void msf_sightings_release(msf_sightings *self, msf_budget *budget)
{
    for (size_t i = 0; self->pages && i < PAGES; i++)
        msf_budget_free(budget, atomic_load(&self->pages[i]), PAGE_BYTES);
    msf_budget_free(budget, (void *)self->pages, PAGES * sizeof *self->pages);
}
