/* A counting sort by each byte of the key, lowest first: count the digits, scan the counts, and
 * move each key to the next place of its digit. A pass keeps the order of equal digits, and so
 * keeps what the earlier passes did.
 *
 * Work 2dn and depth 2dn, for keys of d bytes. Writing to 256 places at once limits it, as soon as
 * the keys outgrow the cache. */
#include "suites/sort/keys.h"

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

static void sort_by_digit(const key_bits *keys, const uint32_t *values, key_bits *keys_out,
                          uint32_t *values_out, uint64_t n, int shift) {
    uint64_t counts[DIGITS] = {0}, next[DIGITS];
    for (uint64_t i = 0; i < n; i++)
        counts[digit_of(keys[i], shift, DIGIT_BITS)]++;

    next[0] = 0;
    for (int digit = 1; digit < DIGITS; digit++)
        next[digit] = next[digit - 1] + counts[digit - 1];

    for (uint64_t i = 0; i < n; i++) {
        uint64_t place = next[digit_of(keys[i], shift, DIGIT_BITS)]++;
        keys_out[place] = keys[i];
        if (values)
            values_out[place] = values[i];
    }
}

static size_t scratch_bytes(const rungs_call *call) {
    const rungs_sort_args *args = RUNGS_ARGUMENTS(rungs_sort_args, call);
    return sizeof(key_bits) + args->n * (sizeof(key_bits) + args->pairs * sizeof(uint32_t));
}

static rungs_status run(const rungs_call *call) {
    const rungs_sort_args *args = RUNGS_ARGUMENTS(rungs_sort_args, call);
    key_bits *spare_keys = align_pointer(call->scratch, sizeof(key_bits));
    uint32_t *spare_values = args->pairs ? (uint32_t *)(spare_keys + args->n) : NULL;
    const key_bits *keys = args->keys;
    const uint32_t *values = args->values;
    for (int shift = 0; shift < KEY_BITS; shift += 2 * DIGIT_BITS) {
        sort_by_digit(keys, values, spare_keys, spare_values, args->n, shift);
        sort_by_digit(spare_keys, spare_values, args->sorted, args->sorted_values, args->n,
                      shift + DIGIT_BITS);
        keys = args->sorted;
        values = args->sorted_values;
    }
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "sort",
    .name = "cpu/scalar",
    .variant = RUNGS_VARIANT,
    .idea = "A counting sort by each byte of the key, lowest first.",
    .work = "2dn",
    .depth = "2dn",
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)
