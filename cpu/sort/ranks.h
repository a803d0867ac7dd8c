/* The library's sort is compiled for each width of key. `elem` is the unsigned type of that width,
 * and a key's rank is the number that suites/sort/order.h gives it. */
#ifndef RUNGS_CPU_SORT_RANKS_H
#define RUNGS_CPU_SORT_RANKS_H

#include "core/element.h"
#include "cpu/runtime/span.h"
#include "cpu/sort/job.h"

enum { WIDTH = 8 * sizeof(elem) };
#define SIGN_BIT ((elem)1 << (WIDTH - 1))
#define LAST_RANK (~(elem)0)
#define UNROLLED _Pragma("GCC unroll 16")

/* A scatter finds this many places before it writes to any. Where speculative store bypass is off,
 * as in many virtual machines, a load waits until every earlier store has its address. */
enum { BATCH = 4 };

static inline elem rank_of(elem key, key_kind kind) {
    return WIDTH == 32 ? ordered_32((uint32_t)key, kind) : (elem)ordered_64(key, kind);
}

/* The way back, on which every float zero becomes +0. */
static inline elem key_of(elem rank, key_kind kind) {
    if (kind == KEY_UNSIGNED)
        return rank;
    return kind == KEY_FLOAT && rank < SIGN_BIT ? 0 - rank : rank ^ SIGN_BIT;
}

static inline size_t pair_bytes(const sort_job *job) {
    return sizeof(elem) + (job->values ? sizeof(uint32_t) : 0);
}

static inline int bit_length(uint64_t number) {
    return number ? 64 - __builtin_clzll(number) : 0;
}

#endif
