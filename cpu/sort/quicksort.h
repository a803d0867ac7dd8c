#ifndef RUNGS_CPU_SORT_QUICKSORT_H
#define RUNGS_CPU_SORT_QUICKSORT_H

#include <stdint.h>

/* Sorts unsigned numbers in place. After `patience` splits, the pivots stop coming from samples and
 * halve the range of values instead, so that no input takes quadratic time. */
void quicksort_avx2_u32(uint32_t *keys, uint64_t n, int patience);
void quicksort_avx2_u64(uint64_t *keys, uint64_t n, int patience);
void quicksort_avx512_u32(uint32_t *keys, uint64_t n, int patience);
void quicksort_avx512_u64(uint64_t *keys, uint64_t n, int patience);

static inline int patience_for(uint64_t n) {
    return 2 * (64 - __builtin_clzll(n | 1));
}

/* One split: moves the numbers below the pivot to the start, and returns how many they are. */
uint64_t partition_avx2_u32(uint32_t *keys, uint64_t n, uint32_t pivot);
uint64_t partition_avx2_u64(uint64_t *keys, uint64_t n, uint64_t pivot);
uint64_t partition_avx512_u32(uint32_t *keys, uint64_t n, uint32_t pivot);
uint64_t partition_avx512_u64(uint64_t *keys, uint64_t n, uint64_t pivot);

#endif
