/* Sorts one piece on one thread. The quicksort is not stable, so it is given only numbers whose
 * equals cannot be told apart. */
#ifndef RUNGS_CPU_SORT_PIECES_H
#define RUNGS_CPU_SORT_PIECES_H

#include "cpu/simd/vector.h"
#include "cpu/sort/digits.h"

SIMD_INLINE bit_window differing_bits(const sort_job *job) {
    const elem *keys = job->keys;
    elem first = rank_of(keys[0], job->kind), differing = 0;
    for (uint64_t i = 0; i < job->n; i++)
        differing |= rank_of(keys[i], job->kind) ^ first;
    int low = differing ? __builtin_ctzll(differing) : 0;
    return (bit_window){low, bit_length(differing) - low};
}

#if SIMD_BYTES == 16
static void sort_piece(const sort_job *job) {
    TYPED(sort_by_digits)(job, differing_bits(job));
}
#else
#include "cpu/sort/lanes.h"
#include "cpu/sort/quicksort.h"

/* Pairs that need more passes than this are quicker to sort by tags. */
#define MOST_DIGIT_PASSES (int)TUNE('d', 2)

static inline int patience_for(uint64_t n) {
    return 2 * bit_length(n);
}

/* Turns keys into ranks, in which -0 is lost. So the zeros, from the vector of the first -0 on, are
 * saved in the job's room. Returns their number. */
SIMD_INLINE uint64_t write_ranks(const sort_job *job, key_kind kind) {
    const elem *keys = job->keys;
    elem *ranks = job->sorted, *zeros = job->room;
    uint64_t n = job->n, saved = 0;
    for (uint64_t i = 0; i < n; i += LANES) {
        uint64_t count = min_u64(LANES, n - i);
        lanes some = count == LANES ? load_lanes(keys + i) : load_first(keys + i, count, 1);
        if (kind == KEY_FLOAT && (saved || lanes_equal(some, copies_of(SIGN_BIT)))) {
            unsigned mask = lanes_equal(some << 1, copies_of(0));
            store_first(zeros + saved, count, split_lanes(some, mask));
            saved += count_lanes(mask);
        }
        if (count == LANES)
            store_lanes(ranks + i, ranks_of(some, kind));
        else
            store_first(ranks + i, count, ranks_of(some, kind));
    }
    return saved;
}

SIMD_INLINE void write_keys(elem *ranks, uint64_t n, key_kind kind) {
    uint64_t i = 0;
    for (; i + LANES <= n; i += LANES)
        store_lanes(ranks + i, keys_of(load_lanes(ranks + i), kind));
    store_first(ranks + i, n - i, keys_of(load_first(ranks + i, n - i, 0), kind));
}

static inline uint64_t end_of_zeros(const elem *ranks, uint64_t n) {
    uint64_t low = 0, high = n;
    while (low < high) {
        uint64_t middle = low + (high - low) / 2;
        if (ranks[middle] <= SIGN_BIT)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

SIMD_INLINE void sort_keys(const sort_job *job, key_kind kind) {
    elem *sorted = job->sorted;
    uint64_t zeros = kind != KEY_UNSIGNED || job->keys != sorted ? write_ranks(job, kind) : 0;
    TYPED(SIMD_NAME(quicksort))(sorted, job->n, patience_for(job->n));
    uint64_t end = zeros ? end_of_zeros(sorted, job->n) : 0;
    if (kind != KEY_UNSIGNED)
        write_keys(sorted, job->n, kind);
    memcpy(sorted + end - zeros, job->room, zeros * sizeof(elem));
}

/* A tag has a pair's position in its low bits, and above them as much of the rank as fits. */
typedef uint64_t __attribute__((may_alias)) tag;

/* Tags that tie on the bits that fitted are sorted again by the rest. */
SIMD static void sort_tags(const sort_job *job, tag *tags, uint64_t n, bit_window left,
                           bool are_numbered) {
    const elem *keys = job->keys;
    key_kind kind = job->kind;
    int position_bits = bit_length(job->n);
    int fitted = (int)min_u64((uint64_t)left.width, (uint64_t)(64 - position_bits));
    left.width -= fitted;
    int shift = left.low + left.width;
    uint64_t positions = (UINT64_C(1) << position_bits) - 1;
    if (are_numbered)
        for (uint64_t i = 0; i < n; i++) {
            uint64_t at = tags[i] & positions;
            tags[i] = (uint64_t)(rank_of(keys[at], kind) >> shift) << position_bits | at;
        }
    else
        for (uint64_t i = 0; i < n; i++)
            tags[i] = (uint64_t)(rank_of(keys[i], kind) >> shift) << position_bits | i;
    TYPED_EXPAND(SIMD_NAME(quicksort), u64)(tags, n, patience_for(n));
    for (uint64_t i = 1; left.width && i < n; i++) {
        uint64_t first = i - 1;
        while (i < n && (tags[i] ^ tags[first]) <= positions)
            i++;
        if (i - first > 1)
            sort_tags(job, tags + first, i - first, left, true);
    }
}

SIMD static void sort_pairs(const sort_job *job, bit_window differing) {
    const elem *keys = job->keys;
    const uint32_t *values = job->values;
    elem *sorted = job->sorted;
    uint32_t *sorted_values = job->sorted_values;
    tag *tags = job->room;
    uint64_t n = job->n, positions = (UINT64_C(1) << bit_length(n)) - 1;
    /* The values are about to be read at random, which no prefetcher would follow. */
    for (uint64_t i = 0; i < n; i += CACHE_LINE / sizeof *values)
        __builtin_prefetch(values + i, 0, PREFETCH_LOCALITY);
    sort_tags(job, tags, n, differing, false);
    if (keys != sorted) {
        for (uint64_t i = 0; i < n; i++) {
            uint64_t at = tags[i] & positions;
            sorted[i] = keys[at];
            sorted_values[i] = values[at];
        }
        return;
    }
    /* In place, each pair waits in its tag, or for a wide key in the room after the tags. */
    uint32_t *waiting = (uint32_t *)(tags + n);
    for (uint64_t i = 0; i < n; i++) {
        uint64_t at = tags[i] & positions;
        tags[i] = WIDTH == 32 ? (uint64_t)values[at] << 32 | keys[at] : keys[at];
        if (WIDTH == 64)
            waiting[i] = values[at];
    }
    for (uint64_t i = 0; i < n; i++) {
        sorted[i] = (elem)tags[i];
        sorted_values[i] = WIDTH == 32 ? (uint32_t)(tags[i] >> 32) : waiting[i];
    }
}

SIMD static void sort_piece(const sort_job *job) {
    if (job->values) {
        bit_window differing = differing_bits(job);
        if (TYPED(digit_passes)(job->n, differing) <= MOST_DIGIT_PASSES)
            TYPED(sort_by_digits)(job, differing);
        else
            sort_pairs(job, differing);
    } else if (job->kind == KEY_FLOAT) {
        sort_keys(job, KEY_FLOAT);
    } else if (job->kind == KEY_SIGNED) {
        sort_keys(job, KEY_SIGNED);
    } else {
        sort_keys(job, KEY_UNSIGNED);
    }
}
#endif

#endif
