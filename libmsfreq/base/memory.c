#include "base/memory.h"

#include <string.h>
#include <sys/mman.h>

enum {
    HUGE_PAGE = 1 << 21
};

static bool fits(uint64_t count, size_t size)
{
    return count <= PTRDIFF_MAX / size;
}

void *msf_allocate(uint64_t count, size_t size)
{
    return fits(count, size) ? malloc(count ? (size_t)count * size : 1) : nullptr;
}

void *msf_allocate_zeroed(uint64_t count, size_t size)
{
    return fits(count, size) ? calloc(count ? (size_t)count : 1, size) : nullptr;
}

bool msf_reserve(void *array_address, size_t *capacity, size_t needed, size_t size)
{
    if (needed <= *capacity)
        return true;
    size_t grown = MSF_MAX(needed, 2 * *capacity);
    void *array;
    memcpy(&array, array_address, sizeof array);
    array = fits(grown, size) ? realloc(array, grown * size) : nullptr;
    if (!array)
        return false;
    memcpy(array_address, &array, sizeof array);
    *capacity = grown;
    return true;
}

void msf_prefer_huge_pages(void *array, size_t bytes)
{
#ifdef MADV_HUGEPAGE
    const size_t lead = -(uintptr_t)array % HUGE_PAGE;
    if (array && bytes >= lead + HUGE_PAGE)
        madvise((char *)array + lead, (bytes - lead) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#else
    (void)array, (void)bytes;
#endif
}

void msf_copy_out(void *destination, const void *source, size_t count, size_t size)
{
    if (destination && count)
        memcpy(destination, source, count * size);
}
