/* From keys to ranks and back, a vector at a time. */
#ifndef RUNGS_CPU_SORT_CONVERSIONS_H
#define RUNGS_CPU_SORT_CONVERSIONS_H

#include "cpu/sort/lanes.h"

/* A float's rank does not tell -0 from +0, so the zeros may have to be put back after the sort. */
typedef struct zero_tally {
    uint64_t count;
    bool has_negative;
} zero_tally;

SIMD_INLINE lanes rank_and_tally(lanes keys, key_kind kind, zero_tally *zeros) {
    if (kind == KEY_FLOAT) {
        zeros->count += count_lanes(lanes_equal(keys << 1, copies_of(0)));
        zeros->has_negative |= lanes_equal(keys, copies_of(SIGN_BIT)) != 0;
    }
    return ranks_of(keys, kind);
}

SIMD_INLINE zero_tally write_ranks_of(const elem *keys, elem *ranks, uint64_t n, key_kind kind) {
    zero_tally zeros = {0};
    uint64_t i = 0;
    for (; i + LANES <= n; i += LANES)
        store_lanes(ranks + i, rank_and_tally(load_lanes(keys + i), kind, &zeros));
    store_first(ranks + i, n - i, rank_and_tally(load_first(keys + i, n - i, 1), kind, &zeros));
    return zeros;
}

SIMD static zero_tally write_ranks(const elem *keys, elem *ranks, uint64_t n, key_kind kind) {
    if (kind == KEY_FLOAT)
        return write_ranks_of(keys, ranks, n, KEY_FLOAT);
    if (kind == KEY_SIGNED)
        return write_ranks_of(keys, ranks, n, KEY_SIGNED);
    if (keys != ranks)
        memcpy(ranks, keys, n * sizeof(elem));
    return (zero_tally){0};
}

SIMD static void turn_to_keys(elem *ranks, uint64_t n, key_kind kind) {
    if (kind == KEY_UNSIGNED)
        return;
    uint64_t i = 0;
    for (; i + LANES <= n; i += LANES)
        store_lanes(ranks + i, keys_of(load_lanes(ranks + i), kind));
    store_first(ranks + i, n - i, keys_of(load_first(ranks + i, n - i, 0), kind));
}

/* Among sorted floats. */
static inline elem *first_zero(elem *sorted, uint64_t n) {
    uint64_t low = 0, high = n;
    while (low < high) {
        uint64_t middle = low + (high - low) / 2;
        if (sorted[middle] > SIGN_BIT)
            low = middle + 1;
        else
            high = middle;
    }
    return sorted + low;
}

/* Copies the `count` zeros among these floats, in order. */
SIMD static void copy_zeros(const elem *keys, elem *to, uint64_t count) {
    const elem *end = to + count;
    /* There are at least as many keys left as zeros. */
    for (; end - to >= LANES; keys += LANES) {
        unsigned mask = lanes_equal(load_lanes(keys) << 1, copies_of(0));
        store_lanes(to, split_lanes(load_lanes(keys), mask));
        to += count_lanes(mask);
    }
    for (; to < end; keys++)
        if (!(*keys << 1))
            *to++ = *keys;
}

#endif
