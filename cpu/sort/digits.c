/* A radix sort of one piece, lowest digit first, over only the bits in which its keys differ. */
#include "cpu/sort/digits.h"

#include <string.h>

typedef struct columns {
    elem *keys;
    uint32_t *values;
} columns;

/* A pass over few keys should not spend its time on the counters. */
int TYPED(digit_passes)(uint64_t n, bit_window differing) {
    uint64_t widest = min_u64(WIDEST_DIGIT, max_u64(NARROWEST_DIGIT, (uint64_t)bit_length(n / 4)));
    return (int)ceil_div((uint64_t)differing.width, widest);
}

#define INLINE static inline __attribute__((always_inline))

/* Counts the digits of keys [i, i + count). With somewhere to go, the counts are their places. */
INLINE void take_batch(columns from, const columns *to, uint64_t i, int count, key_kind kind,
                       bit_window digit, uint64_t *counts) {
    elem keys[BATCH];
    uint32_t values[BATCH];
    uint64_t places[BATCH];
    for (int k = 0; k < count; k++) {
        keys[k] = from.keys[i + k];
        values[k] = to && from.values ? from.values[i + k] : 0;
    }
    for (int k = 0; k < count; k++)
        places[k] = counts[rank_of(keys[k], kind) >> digit.low & ((1U << digit.width) - 1)]++;
    for (int k = 0; to && k < count; k++) {
        to->keys[places[k]] = keys[k];
        if (from.values)
            to->values[places[k]] = values[k];
    }
}

INLINE void take_all(columns from, const columns *to, uint64_t n, key_kind kind, bit_window digit,
                     uint64_t *counts) {
    uint64_t i = 0;
    for (; i + BATCH <= n; i += BATCH)
        take_batch(from, to, i, BATCH, kind, digit, counts);
    for (; i < n; i++)
        take_batch(from, to, i, 1, kind, digit, counts);
}

INLINE void sort_by_digit(columns from, columns to, uint64_t n, key_kind kind, bit_window digit) {
    uint64_t counts[1 << WIDEST_DIGIT];
    memset(counts, 0, sizeof *counts << digit.width);
    take_all(from, NULL, n, kind, digit, counts);
    offsets_from_counts(counts, 1 << digit.width);
    take_all(from, &to, n, kind, digit, counts);
}

void TYPED(sort_by_digits)(const sort_job *job, bit_window differing) {
    uint64_t n = job->n;
    columns from = {(elem *)job->keys, (uint32_t *)job->values};
    columns out = {job->sorted, job->sorted_values}, spare = {job->room};
    spare.values = from.values ? (uint32_t *)(spare.keys + n) : NULL;
    for (int left = TYPED(digit_passes)(n, differing); left > 0; left--) {
        bool to_spare = from.keys == out.keys || (from.keys != spare.keys && left % 2 == 0);
        columns to = to_spare ? spare : out;
        bit_window digit = {differing.low, differing.width / left};
        if (job->kind == KEY_FLOAT)
            sort_by_digit(from, to, n, KEY_FLOAT, digit);
        else if (job->kind == KEY_SIGNED)
            sort_by_digit(from, to, n, KEY_SIGNED, digit);
        else
            sort_by_digit(from, to, n, KEY_UNSIGNED, digit);
        differing = (bit_window){digit.low + digit.width, differing.width - digit.width};
        from = to;
    }
    if (from.keys == out.keys)
        return;
    memcpy(out.keys, from.keys, n * sizeof(elem));
    if (from.values)
        memcpy(out.values, from.values, n * sizeof(uint32_t));
}
