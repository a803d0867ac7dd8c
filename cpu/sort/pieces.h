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
#include "cpu/sort/conversions.h"
#include "cpu/sort/quicksort.h"

/* Pairs that are fewer, or need more passes, are quicker to sort by tags. */
enum {
    FEWEST_FOR_DIGITS = SIMD_BYTES == 64 ? 2048 : 256,
    MOST_DIGIT_PASSES = SIMD_BYTES == 64 ? 1 : 3
};

SIMD static void sort_keys(const sort_job *job) {
    zero_tally zeros = write_ranks(job->keys, job->sorted, job->n, job->kind);
    TYPED(SIMD_NAME(quicksort))(job->sorted, job->n, patience_for(job->n));
    turn_to_keys(job->sorted, job->n, job->kind);
    if (zeros.has_negative)
        copy_zeros(job->keys, first_zero(job->sorted, job->n), zeros.count);
}

/* A tag has a pair's position in its low bits, and above them as much of the rank as fits. */
typedef uint64_t __attribute__((may_alias)) tag;

/* Tags that tie on the bits that fitted are sorted again by the rest, unless the keys are equal. */
SIMD static void sort_tags(const sort_job *job, tag *tags, uint64_t n, bit_window left,
                           bool are_numbered) {
    const elem *keys = job->keys;
    key_kind kind = job->kind;
    int position_bits = bit_length(job->n);
    int fitted = (int)min_u64((uint64_t)left.width, (uint64_t)(64 - position_bits));
    left.width -= fitted;
    int shift = left.low + left.width;
    uint64_t positions = (UINT64_C(1) << position_bits) - 1;
    bool needs_sorting = !are_numbered;
    if (are_numbered)
        for (uint64_t i = 0, before = 0; i < n; before = tags[i++]) {
            uint64_t at = tags[i] & positions;
            tags[i] = (uint64_t)(rank_of(keys[at], kind) >> shift) << position_bits | at;
            needs_sorting |= tags[i] < before;
        }
    else
        for (uint64_t i = 0; i < n; i++)
            tags[i] = (uint64_t)(rank_of(keys[i], kind) >> shift) << position_bits | i;
    if (needs_sorting)
        TYPED_EXPAND(SIMD_NAME(quicksort), u64)(tags, n, patience_for(n));
    for (uint64_t i = 1; left.width && i < n; i++) {
        uint64_t first = i - 1;
        while (i < n && (tags[i] ^ tags[first]) <= positions)
            i++;
        if (i - first > 1)
            sort_tags(job, tags + first, i - first, left, true);
    }
}

/* The values are about to be read at random, which no prefetcher would follow. */
static inline void prefetch_values(const sort_job *job) {
    for (uint64_t i = 0; i < job->n; i += CACHE_LINE / sizeof *job->values)
        __builtin_prefetch(job->values + i, 0, PREFETCH_LOCALITY);
}

SIMD_INLINE void sort_wide_pairs(const sort_job *job, bit_window differing) {
    const elem *keys = job->keys;
    const uint32_t *values = job->values;
    tag *tags = job->room;
    uint64_t n = job->n, positions = (UINT64_C(1) << bit_length(n)) - 1;
    sort_tags(job, tags, n, differing, false);
    prefetch_values(job);
    /* In place, the keys wait over their tags, and the values after them. */
    bool in_place = keys == job->sorted;
    tag *keys_to = in_place ? tags : job->sorted;
    uint32_t *values_to = in_place ? (uint32_t *)(tags + n) : job->sorted_values;
    for (uint64_t i = 0; i < n; i++) {
        uint64_t at = tags[i] & positions;
        keys_to[i] = keys[at];
        values_to[i] = values[at];
    }
    if (in_place) {
        memcpy(job->sorted, keys_to, n * sizeof *keys_to);
        memcpy(job->sorted_values, values_to, n * sizeof *values_to);
    }
}

/* A narrow key fits beside its position, so that only the values are fetched at random. The lowest
 * bit of a tag marks -0. */
SIMD_INLINE void sort_narrow_pairs(const sort_job *job, key_kind kind) {
    const elem *keys = job->keys;
    const uint32_t *values = job->values;
    elem *sorted = job->sorted;
    uint32_t *sorted_values = job->sorted_values;
    tag *restrict tags = job->room;
    uint64_t n = job->n;
    for (uint64_t i = 0; i < n; i++)
        tags[i] = (uint64_t)rank_of(keys[i], kind) << 32 | i << 1 |
                  (kind == KEY_FLOAT && keys[i] == SIGN_BIT);
    TYPED_EXPAND(SIMD_NAME(quicksort), u64)(tags, n, patience_for(n));
    for (uint64_t i = 0; i < n; i++)
        sorted[i] =
            key_of((elem)(tags[i] >> 32), kind) | (kind == KEY_FLOAT ? (elem)tags[i] << 31 : 0);
    prefetch_values(job);
    /* In place, the values wait at the start of the room, over tags that have been read. */
    uint32_t *to = values == sorted_values ? (uint32_t *)tags : sorted_values;
    for (uint64_t i = 0; i < n; i++)
        to[i] = values[(uint32_t)tags[i] >> 1];
    if (to != sorted_values)
        memcpy(sorted_values, to, n * sizeof *to);
}

SIMD static void sort_piece(const sort_job *job) {
    if (!job->values) {
        sort_keys(job);
        return;
    }
    bit_window differing = differing_bits(job);
    bool has_few_digits =
        job->n >= FEWEST_FOR_DIGITS && TYPED(digit_passes)(job->n, differing) <= MOST_DIGIT_PASSES;
    /* A narrow tag has 31 bits for the position. */
    if (!differing.width || has_few_digits || (WIDTH == 32 && job->n >> 31))
        TYPED(sort_by_digits)(job, differing);
    else if (WIDTH == 32)
        sort_narrow_pairs(job, job->kind);
    else
        sort_wide_pairs(job, differing);
}
#endif

#endif
