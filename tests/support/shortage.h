/* Fails one chosen request for memory or a thread. Include it in one file of a program that is
 * linked with $(SHORTAGE_WRAPS), which sends those calls here. */
#ifndef SHORTAGE_H
#define SHORTAGE_H

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stddef.h>

/* The request that finds this at 0 fails. */
static atomic_long requests_left = -1;

#define WRAP(type, name, refusal, parameters, arguments)                                           \
    type real_##name parameters __asm__("__real_" #name);                                          \
    type wrap_##name parameters __asm__("__wrap_" #name);                                          \
    type wrap_##name parameters                                                                    \
    {                                                                                              \
        return atomic_fetch_sub(&requests_left, 1) == 0 ? (refusal) : real_##name arguments;       \
    }

WRAP(void *, malloc, nullptr, (size_t size), (size))
WRAP(void *, calloc, nullptr, (size_t count, size_t size), (count, size))
WRAP(void *, realloc, nullptr, (void *memory, size_t size), (memory, size))
WRAP(void *, aligned_alloc, nullptr, (size_t alignment, size_t size), (alignment, size))
WRAP(char *, strdup, nullptr, (const char *text), (text))
WRAP(void *, nlopt_create, nullptr, (int algorithm, unsigned dimensions), (algorithm, dimensions))
WRAP(int, pthread_create, EAGAIN,
     (pthread_t * thread, const pthread_attr_t *attributes, void *(*start)(void *), void *argument),
     (thread, attributes, start, argument))

#endif
