/* The library's sort is compiled for each width of key. `elem` is the unsigned type of that width,
 * and a key's rank is the number that suites/sort/order.h gives it. */
#ifndef RUNGS_CPU_SORT_RANKS_H
#define RUNGS_CPU_SORT_RANKS_H

#include "core/element.h"
#include "cpu/runtime/span.h"
#include "cpu/sort/job.h"

#ifndef TUNE
#define TUNE(name, value) (value)
#endif

enum { WIDTH = 8 * sizeof(elem) };
#define SIGN_BIT ((elem)1 << (WIDTH - 1))
#define LAST_RANK (~(elem)0)

static inline elem rank_of(elem key, key_kind kind) {
    return WIDTH == 32 ? ordered_32((uint32_t)key, kind) : (elem)ordered_64(key, kind);
}

static inline int bit_length(uint64_t number) {
    return number ? 64 - __builtin_clzll(number) : 0;
}

#endif
