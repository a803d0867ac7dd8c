/* Choosing a kernel takes as long as a short input needs to arrive from memory. */
#ifndef RUNGS_CPU_SCAN_SHORT_INPUTS_H
#define RUNGS_CPU_SCAN_SHORT_INPUTS_H

#include "cpu/runtime/pool.h"

/* A plain loop has finished this many by then. Vectors gain less on wide elements. */
#define SERIAL_ELEMENTS (sizeof(elem) < 8 ? 64 : 128)

/* For more, a call first asks for as many lines as a core can have on their way at once. */
static inline void give_head_start(const void *array, uint64_t bytes) {
    for (uint64_t at = 0; at < min_u64(bytes, 16 * (uint64_t)CACHE_LINE); at += CACHE_LINE)
        __builtin_prefetch((const char *)array + at);
}

#endif
