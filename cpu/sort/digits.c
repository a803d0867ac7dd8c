/* A radix sort of one piece, lowest digit first, over only the bits in which its keys differ. */
#include "cpu/sort/digits.h"

#include <string.h>

enum { NARROWEST_DIGIT = 4, WIDEST_DIGIT = 11 };

typedef struct columns {
    elem *keys;
    uint32_t *values;
} columns;

/* A pass over few keys should not spend its time on the counters. */
int TYPED(digit_passes)(uint64_t n, bit_window differing) {
    uint64_t widest = min_u64(WIDEST_DIGIT, max_u64(NARROWEST_DIGIT, (uint64_t)bit_length(n / 4)));
    return (int)ceil_div((uint64_t)differing.width, widest);
}

static inline __attribute__((always_inline)) void
sort_by_digit(columns from, columns to, uint64_t n, key_kind kind, bit_window digit) {
    uint64_t next[1 << WIDEST_DIGIT];
    elem last = ((elem)1 << digit.width) - 1;
    memset(next, 0, (last + 1) * sizeof *next);
    for (uint64_t i = 0; i < n; i++)
        next[rank_of(from.keys[i], kind) >> digit.low & last]++;
    offsets_from_counts(next, (int)last + 1);
    for (uint64_t i = 0; i < n; i++) {
        elem key = from.keys[i];
        uint64_t place = next[rank_of(key, kind) >> digit.low & last]++;
        to.keys[place] = key;
        if (from.values)
            to.values[place] = from.values[i];
    }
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
