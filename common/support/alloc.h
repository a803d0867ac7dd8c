/* Allocation for bookkeeping, which ends the program with a message if memory runs out. Anything
 * whose size comes from a user's data is allocated with a check instead. */
#ifndef RUNGS_SUPPORT_ALLOC_H
#define RUNGS_SUPPORT_ALLOC_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

void *must_calloc(size_t count, size_t size) __attribute__((returns_nonnull));
void *must_realloc(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));
char *must_strdup(const char *string) __attribute__((returns_nonnull));
char *must_format(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));

/* Makes room for one more in an array that has only ever grown through this function. */
void *must_grow(void *items, size_t count, size_t size) __attribute__((returns_nonnull));

/* APPEND(list->items, list->count, value), on an array that starts null with a count of 0. */
#define APPEND(items, count, ...)                                                                  \
    do {                                                                                           \
        (items) = must_grow(items, count, sizeof(__typeof__(*(items))));                           \
        (items)[count] = (__VA_ARGS__);                                                            \
        (count)++;                                                                                 \
    } while (0)

#endif
