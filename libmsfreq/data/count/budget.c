#include "data/count/budget.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    MAPPED_FROM = 1 << 20,
    HUGE_PAGE = 1 << 21
};

size_t msf_budget_round(size_t bytes)
{
    return bytes < MAPPED_FROM ? bytes : (bytes + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
}

msfreq_status msf_budget_charge(msf_budget *budget, size_t bytes, msfreq_error *error)
{
    uint64_t used = atomic_fetch_add(&budget->used, bytes) + bytes;
    if (budget->limit == 0 || used <= budget->limit)
        return MSFREQ_OK;
    atomic_fetch_sub(&budget->used, bytes);
    return MSF_FAIL(error, MSFREQ_ERROR_LIMIT,
                    "the counts need more than the memory limit of %" PRIu64 " bytes",
                    budget->limit);
}

/* Counts are visited at random, and with small pages most visits would also miss the TLB. Mapping
 * them also returns an outgrown table to the system at once. */
static void *map_huge_pages(size_t bytes)
{
    char *wide = mmap(nullptr, bytes + HUGE_PAGE, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (wide == MAP_FAILED)
        return nullptr;
    size_t lead = -(uintptr_t)wide % HUGE_PAGE;
    if (lead)
        munmap(wide, lead);
    munmap(wide + lead + bytes, HUGE_PAGE - lead);
    msf_prefer_huge_pages(wide + lead, bytes);
    return wide + lead;
}

msfreq_status msf_budget_allocate(msf_budget *budget, size_t bytes, void *pointer_address,
                                  msfreq_error *error)
{
    bytes = msf_budget_round(bytes);
    MSF_TRY(msf_budget_charge(budget, bytes, error));
    void *memory = bytes < MAPPED_FROM ? calloc(1, bytes) : map_huge_pages(bytes);
    if (!memory) {
        atomic_fetch_sub(&budget->used, bytes);
        return MSF_NO_MEMORY(error);
    }
    memcpy(pointer_address, &memory, sizeof memory);
    return MSFREQ_OK;
}

void msf_budget_free(msf_budget *budget, void *memory, size_t bytes)
{
    if (!memory)
        return;
    bytes = msf_budget_round(bytes);
    atomic_fetch_sub(&budget->used, bytes);
    if (bytes < MAPPED_FROM)
        free(memory);
    else
        munmap(memory, bytes);
}

void msf_budget_pass(void *memory, size_t bytes_read)
{
    if (bytes_read && bytes_read % HUGE_PAGE == 0)
        madvise((char *)memory + bytes_read - HUGE_PAGE, HUGE_PAGE, MADV_DONTNEED);
}
