/* The edges that cut a range of doubles into equal bins, exactly, for CPU and GPU.
 *
 * Edge k is lo + k * (hi - lo) / bins, which a double can seldom hold. But a sample reaches it just
 * if it reaches the edge rounded up, and that is worked out here in fixed point. */
#ifndef RUNGS_HISTOGRAM_EDGES_H
#define RUNGS_HISTOGRAM_EDGES_H

#include <string.h>

#include "core/portable.h"

enum { FRACTION_BITS = 52, LEAST_EXPONENT = -1074 };

/* The bits of fixed point below the larger end's last. They leave room for the width and a sign. */
enum { GUARD_BITS = 72 };

typedef struct edge_rule {
    /* In units of 2^exponent, edge k is start + k * (step + remainder / bins), and some dust. */
    __int128 start, step;
    uint32_t remainder, bins;
    int exponent;
    /* The part of a unit, in 2^-64ths, that an end leaves over if the other dwarfs it. */
    uint64_t lo_dust, hi_dust;
} edge_rule;

RUNGS_INLINE __int128 shift_rounding_up(__int128 value, int bits) {
    return -(-value >> (bits < 127 ? bits : 127));
}

/* x is the result times 2^exponent. */
static inline int64_t mantissa_of(double x, int *exponent) {
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    int field = (int)(bits << 1 >> (FRACTION_BITS + 1)), above_least = field ? field - 1 : 0;
    int64_t mantissa = (int64_t)((bits << 1 >> 1) - ((uint64_t)above_least << FRACTION_BITS));
    *exponent = LEAST_EXPONENT + above_least;
    return bits >> 63 ? -mantissa : mantissa;
}

/* Where even the dust must be rounded, the end is so small that only its sign can move an edge. */
static inline __int128 to_fixed_point(int64_t mantissa, int shift, uint64_t *dust) {
    *dust = 0;
    if (shift >= 0)
        return mantissa * ((__int128)1 << shift);
    __int128 finer = shift_rounding_up(mantissa * ((__int128)1 << 64), -shift);
    *dust = (uint64_t)finer;
    return finer >> 64;
}

static inline edge_rule edge_rule_for(double lo, double hi, uint32_t bins) {
    int lo_exponent, hi_exponent;
    int64_t low = mantissa_of(lo, &lo_exponent), high = mantissa_of(hi, &hi_exponent);
    edge_rule rule = {0, 0, 0, bins, 0, 0, 0};
    rule.exponent = (lo_exponent > hi_exponent ? lo_exponent : hi_exponent) - GUARD_BITS;
    rule.start = to_fixed_point(low, lo_exponent - rule.exponent, &rule.lo_dust);
    __int128 width = to_fixed_point(high, hi_exponent - rule.exponent, &rule.hi_dust) - rule.start;
    rule.step = width / bins;
    rule.remainder = (uint32_t)(width - rule.step * bins);
    return rule;
}

RUNGS_INLINE int bit_length(uint64_t word) {
#ifdef __CUDA_ARCH__
    return 64 - __clzll((long long)word);
#else
    return word ? 64 - __builtin_clzll(word) : 0;
#endif
}

/* The least double that is at least value * 2^exponent, given more bits than it can keep. */
RUNGS_INLINE double double_rounding_up(__int128 value, int exponent) {
    if (value == 0)
        return 0;
    unsigned __int128 size = (unsigned __int128)(value < 0 ? -value : value);
    int length = size >> 64 ? 64 + bit_length((uint64_t)(size >> 64)) : bit_length((uint64_t)size);
    int dropped = length - (FRACTION_BITS + 1);
    if (exponent + dropped < LEAST_EXPONENT)
        dropped = LEAST_EXPONENT - exponent;
    int64_t mantissa = (int64_t)shift_rounding_up(value, dropped);
    /* The leading bit, which a double leaves out, carries into the exponent's field. */
    uint64_t bits = ((uint64_t)(exponent + dropped - LEAST_EXPONENT) << FRACTION_BITS) +
                    (value < 0 ? (UINT64_C(1) << 63) + (uint64_t)-mantissa : (uint64_t)mantissa);
    double result;
    memcpy(&result, &bits, sizeof result);
    return result;
}

/* Edge k rounded up, for 0 < k < bins. */
RUNGS_INLINE double inner_edge(const edge_rule *rule, uint32_t k) {
    uint32_t rest = k * rule->remainder;
    if (rule->lo_dust | rule->hi_dust)
        rest += (uint32_t)shift_rounding_up(
            (__int128)rule->lo_dust * (rule->bins - k) + (__int128)rule->hi_dust * k, 64);
    __int128 edge = rule->start + k * rule->step + rest / rule->bins;
    int exponent = rule->exponent;
    rest %= rule->bins;
    /* Ends that nearly cancel leave 39 bits or more, so one more digit of the division is enough.
     */
    if (edge == (int64_t)edge) {
        edge = edge * 65536 + (rest << 16) / rule->bins;
        rest = (rest << 16) % rule->bins;
        exponent -= 16;
    }
    return double_rounding_up(edge + (rest != 0), exponent);
}

#endif
