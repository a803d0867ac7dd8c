/* The checks that the library's functions make on their arguments. */
#ifndef RUNGS_CPU_ARGUMENTS_H
#define RUNGS_CPU_ARGUMENTS_H

#include "core/portable.h"

/* Whether `count` elements of `size` bytes could be at that address. */
static inline bool is_array(const void *start, uint64_t count, size_t size) {
    return count == 0 || (start && count <= PTRDIFF_MAX / size);
}

static inline bool overlap(const void *a, uint64_t a_bytes, const void *b, uint64_t b_bytes) {
    uintptr_t first = (uintptr_t)a, second = (uintptr_t)b;
    return a_bytes && b_bytes && first < second + b_bytes && second < first + a_bytes;
}

#endif
