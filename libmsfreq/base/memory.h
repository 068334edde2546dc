/* Arrays whose byte size is checked for overflow. All are released with free(). */
#ifndef MSF_MEMORY_H
#define MSF_MEMORY_H

#include <stdint.h>
#include <stdlib.h>

#define MSF_LENGTH(array) (sizeof(array) / sizeof *(array))
#define MSF_MIN(a, b) ((a) < (b) ? (a) : (b))
#define MSF_MAX(a, b) ((a) > (b) ? (a) : (b))

/* NULL always means failure, even for a count of 0. */
void *msf_allocate(uint64_t count, size_t size);
void *msf_allocate_zeroed(uint64_t count, size_t size);

/* Makes room for `needed` elements in the array whose pointer is at `array_address`, at least
 * doubling it. On failure the array is as it was. */
bool msf_reserve(void *array_address, size_t *capacity, size_t needed, size_t size);

/* Asks for huge pages under a large array that is about to be filled, which saves most of the time
 * that touching fresh memory takes. */
void msf_prefer_huge_pages(void *array, size_t bytes);

/* Copies to an array that the caller of a public function may have passed as NULL. */
void msf_copy_out(void *destination, const void *source, size_t count, size_t size);

#endif
