/* A quicksort that partitions a vector at a time, for pieces in the cache. There, eight of its
 * splits cost no more than one pass of a radix sort, and they follow the keys' distribution. */
#include "cpu/sort/quicksort.h"

#include "cpu/sort/network.h"

enum { BLOCK_ROWS = 4, BLOCK = BLOCK_ROWS * LANES };

/* Keys below the pivot end at `low`, and the others start at `high`. */
typedef struct gap {
    elem *low, *high;
} gap;

/* Writes a whole vector at each end of the gap, and keeps the part that belongs there. Any lanes
 * past `count` hold LAST_RANK. */
SIMD_INLINE void place_lanes(gap *free, lanes keys, uint64_t count, lanes pivots) {
    unsigned below = lanes_below(keys, pivots);
    keys = split_lanes(keys, below);
    store_lanes(free->low, keys);
    store_lanes(free->high - LANES, keys);
    free->low += count_lanes(below);
    free->high += (int64_t)(count_lanes(below) - count);
}

/* Returns how many keys are below the pivot. A block from each end is set aside, and reading from
 * the end that has less space then always leaves enough at both. */
SIMD __attribute__((noinline)) static uint64_t partition(elem *keys, uint64_t n, elem pivot) {
    lanes pivots = copies_of(pivot), aside[2 * BLOCK_ROWS];
    gap free = {keys, keys + n}, unread = {keys + BLOCK, keys + n - BLOCK};
    UNROLLED for (int row = 0; row < BLOCK_ROWS; row++) {
        aside[row] = load_lanes(keys + row * LANES);
        aside[BLOCK_ROWS + row] = load_lanes(unread.high + row * LANES);
    }
    place_lanes(&free, load_first(unread.low, n % LANES, LAST_RANK), n % LANES, pivots);
    unread.low += n % LANES;
    for (uint64_t odd = n % BLOCK / LANES; odd > 0; odd--, unread.low += LANES)
        place_lanes(&free, load_lanes(unread.low), LANES, pivots);

    while (unread.low < unread.high) {
        bool from_low = unread.low - free.low < BLOCK;
        const elem *block = from_low ? unread.low : unread.high - BLOCK;
        unread.low += from_low * BLOCK;
        unread.high -= !from_low * BLOCK;
        lanes rows[BLOCK_ROWS];
        UNROLLED for (int row = 0; row < BLOCK_ROWS; row++) rows[row] =
            load_lanes(block + row * LANES);
        UNROLLED for (int row = 0; row < BLOCK_ROWS; row++)
            place_lanes(&free, rows[row], LANES, pivots);
    }
    UNROLLED for (int row = 0; row < 2 * BLOCK_ROWS; row++)
        place_lanes(&free, aside[row], LANES, pivots);
    return (uint64_t)(free.low - keys);
}

SIMD uint64_t TYPED(SIMD_NAME(partition))(elem *keys, uint64_t n, elem pivot) {
    if (n >= 2 * BLOCK)
        return partition(keys, n, pivot);
    /* Too few to set blocks aside, so all of them are, and the gap is a buffer with space to spare.
     */
    elem spare[2 * BLOCK + 2 * LANES];
    gap free = {spare, spare + n + 2 * LANES};
    for (uint64_t i = 0; i < n; i += LANES) {
        uint64_t count = min_u64(LANES, n - i);
        place_lanes(&free, load_first(keys + i, count, LAST_RANK), count, copies_of(pivot));
    }
    uint64_t below = (uint64_t)(free.low - spare);
    memcpy(keys, spare, below * sizeof(elem));
    memcpy(keys + below, free.high, (n - below) * sizeof(elem));
    return below;
}

SIMD __attribute__((noinline)) static void sort_few(elem *keys, uint64_t n) {
    if (n > 8 * LANES)
        sort_in_rows(keys, n, 16);
    else if (n > 4 * LANES)
        sort_in_rows(keys, n, 8);
    else if (n > 2 * LANES)
        sort_in_rows(keys, n, 4);
    else if (n > LANES)
        sort_in_rows(keys, n, 2);
    else if (n > 1)
        sort_in_rows(keys, n, 1);
}

/* Medians of three, in order. */
SIMD_INLINE lanes sample_of(const elem *keys, uint64_t n) {
    lanes a = load_lanes(keys + n / 6), b = load_lanes(keys + n / 2);
    lanes c = load_lanes(keys + n - n / 6 - LANES);
    lanes medians = greater(lesser(a, b), lesser(greater(a, b), c));
    sort_rows(&medians, 1);
    return medians;
}

SIMD_INLINE bool all_equal(const elem *keys, uint64_t n, elem key) {
    for (uint64_t i = 0; i < n; i += BLOCK) {
        const elem *block = keys + min_u64(i, n - BLOCK);
        lanes differing = {0};
        UNROLLED for (int row = 0; row < BLOCK_ROWS; row++) differing |=
            load_lanes(block + row * LANES) ^ key;
        if (lanes_equal(differing, copies_of(0)) != first_lanes(LANES))
            return false;
    }
    return true;
}

/* No key is below `least` or above `most`. Each split narrows that range on both of its sides. */
SIMD static void sort_between(elem *keys, uint64_t n, elem least, elem most, int patience) {
    while (least < most) {
        if (n <= MOST_ROWS * LANES) {
            sort_few(keys, n);
            return;
        }
        lanes sample = sample_of(keys, n);
        elem pivot = sample[LANES / 2];
        if (sample[0] == sample[LANES - 1] && all_equal(keys, n, pivot))
            return;
        if (--patience < 0)
            pivot = most - (most - least) / 2;
        else if (pivot == sample[0] && pivot < most)
            pivot++;
        uint64_t below = partition(keys, n, pivot);
        sort_between(keys, below, least, pivot - 1, patience);
        keys += below;
        n -= below;
        least = pivot;
    }
}

SIMD void TYPED(SIMD_NAME(quicksort))(elem *keys, uint64_t n, int patience) {
    sort_between(keys, n, 0, LAST_RANK, patience);
}
