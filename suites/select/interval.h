/* A range of any kind of number, as one test on an element's bits. Both sides compile this.
 *
 * An element's key is its bits, with a negative float's magnitude inverted, so that neighbouring
 * values have neighbouring keys. It is in the range if key - first, wrapping, is at most `span`.
 * No float is ever compared, so the floating-point mode does not matter. */
#ifndef RUNGS_SUITES_SELECT_INTERVAL_H
#define RUNGS_SUITES_SELECT_INTERVAL_H

#include <string.h>

#include "core/portable.h"
#include "rungs.h"

typedef struct interval {
    uint64_t first, span;
    uint64_t flip; /* the bits to invert if the top one is set */
    bool is_empty; /* which the test cannot express */
} interval;

/* The bits of an element of that many bytes. */
RUNGS_INLINE uint64_t all_bits(size_t size) {
    return UINT64_MAX >> (64 - 8 * size);
}

RUNGS_INLINE bool interval_holds(interval range, uint64_t bits, size_t size) {
    uint64_t key = bits ^ (range.flip & (0 - (bits >> (8 * size - 1))));
    return size == 8 ? key - range.first <= range.span
                     : (uint32_t)((key - range.first) & all_bits(size)) <= (uint32_t)range.span;
}

/* What compaction keeps. The keys of a float's two zeros are -1 and 0. */
RUNGS_INLINE interval non_zero_interval(size_t size, bool is_float) {
    interval range = {1, all_bits(size) - 1 - is_float, is_float ? all_bits(size) / 2 : 0, false};
    return range;
}

RUNGS_INLINE bool is_by_mask(rungs_filter filter) {
    return filter.by == RUNGS_BY_BYTES || filter.by == RUNGS_BY_BITS;
}

RUNGS_INLINE uint64_t mask_bytes(rungs_filter filter, uint64_t n) {
    return filter.by == RUNGS_BY_BYTES ? n : filter.by == RUNGS_BY_BITS ? ceil_div(n, 8) : 0;
}

RUNGS_INLINE bool filter_suits(rungs_filter filter, size_t size) {
    const uint64_t infinity = UINT64_C(0x7ff) << 52;
    if (filter.by != RUNGS_BY_FLOAT_RANGE)
        return (unsigned)filter.by < RUNGS_BY_FLOAT_RANGE;
    return size >= 4 && (filter.lo.u & INT64_MAX) <= infinity &&
           (filter.hi.u & INT64_MAX) <= infinity;
}

/* The bits of the greatest f32 that is no more than a positive f64. */
RUNGS_INLINE uint64_t round_down_to_f32(uint64_t magnitude, bool *is_exact) {
    const uint64_t one = UINT64_C(1) << 52, exponent = magnitude / one, f32_infinity = 0x7f800000;
    if (exponent > 1023 + 127) {
        *is_exact = exponent == 0x7ff;
        return f32_infinity - !*is_exact;
    }
    bool is_normal = exponent >= 1023 - 126;
    uint64_t digits = is_normal ? magnitude - (1023 - 127) * one : magnitude % one + one;
    uint64_t dropped = is_normal ? 29 : min_u64(63, 29 + 1023 - 126 - exponent);
    *is_exact = digits >> dropped << dropped == digits;
    return digits >> dropped;
}

/* The key of the first float above the bound, or of the first that is not below it. */
RUNGS_INLINE int64_t first_float_key(rungs_bound bound, size_t size, bool above) {
    bool is_exact = true;
    uint64_t magnitude = bound.u & INT64_MAX;
    if (!magnitude)
        return above ? 1 : -1;
    int64_t inward = (int64_t)(size == 4 ? round_down_to_f32(magnitude, &is_exact) : magnitude);
    return bound.i < 0 ? -1 - inward + (above && is_exact) : inward + (above || !is_exact);
}

/* For a range that suits the size. */
RUNGS_INLINE interval interval_of(rungs_filter filter, size_t size) {
    const bool is_float = filter.by == RUNGS_BY_FLOAT_RANGE;
    if (is_float) {
        filter.lo.i = first_float_key(filter.lo, size, false);
        filter.hi.i = first_float_key(filter.hi, size, filter.closed);
        filter.closed = false;
    }
    /* With this added, signed numbers compare as unsigned ones do. */
    const uint64_t bias = filter.by == RUNGS_BY_UNSIGNED_RANGE ? 0 : UINT64_C(1) << 63;
    const uint64_t least = bias ? bias - all_bits(size) / 2 - 1 : 0, hi = filter.hi.u + bias;
    const uint64_t first = max_u64(filter.lo.u + bias, least);
    const uint64_t last = min_u64(hi - !filter.closed, least + all_bits(size));
    interval range = {(first - bias) & all_bits(size), last - first,
                      is_float ? all_bits(size) / 2 : 0, first > last || (!hi && !filter.closed)};
    return range;
}

#endif
