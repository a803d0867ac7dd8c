/* Which bin a sample falls in, with the same answer on the CPU and the GPU. */
#ifndef RUNGS_CORE_BINNING_H
#define RUNGS_CORE_BINNING_H

#include <float.h>
#include <math.h>

#include "core/portable.h"
#include "rungs.h"

/* Keeps (v - lo) * bins within 64 bits. */
#define BINNING_INTEGER_LIMIT 70368744177664.0 /* 2^46 */

typedef struct binning {
    uint32_t bins; /* also the bin of a sample that is dropped */
    uint32_t channels;
    /* Integers. bins / width = whole + fraction / 2^64, rounded up, replaces the division. */
    int64_t first;
    uint64_t width, fraction;
    uint32_t whole;
    int shift; /* log2 of the values in a bin where that is a whole number, else -1 */
    /* Floats. `scale` is 1 unless the range is so wide that the arithmetic would overflow. */
    double lo, hi, scale, scaled_lo, scaled_width;
} binning;

static inline bool binning_is_valid(rungs_bins bins, bool is_float) {
    if (bins.bins < 1 || bins.bins > RUNGS_MAX_BINS || (bins.channels != 1 && bins.channels != 3))
        return false;
    if (!(bins.lo < bins.hi) || bins.lo < -DBL_MAX)
        return false;
    return is_float || (bins.lo >= -BINNING_INTEGER_LIMIT && bins.hi <= BINNING_INTEGER_LIMIT &&
                        bins.lo == floor(bins.lo) && bins.hi == floor(bins.hi));
}

static inline binning binning_for(rungs_bins bins, bool is_float) {
    binning rule = {bins.bins, bins.channels, 0, 0, 0, 0, -1, bins.lo, bins.hi, 1, 0, 0};
    if (is_float) {
        /* An infinite hi is the only way for a half-open range to hold the largest double. */
        double top = fmin(bins.hi, DBL_MAX);
        if (top - bins.lo > DBL_MAX / RUNGS_MAX_BINS)
            rule.scale = 0.25 / RUNGS_MAX_BINS;
        rule.scaled_lo = bins.lo * rule.scale;
        rule.scaled_width = fmax(top * rule.scale - rule.scaled_lo, DBL_TRUE_MIN);
        return rule;
    }
    rule.first = (int64_t)bins.lo;
    rule.width = (uint64_t)((int64_t)bins.hi - rule.first);
    rule.whole = (uint32_t)(bins.bins / rule.width);
    unsigned __int128 remainder = (unsigned __int128)(bins.bins % rule.width) << 64;
    rule.fraction = (uint64_t)((remainder + rule.width - 1) / rule.width);
    for (int shift = 0; shift < 32; shift++)
        if ((uint64_t)bins.bins << shift == rule.width)
            rule.shift = shift;
    return rule;
}

RUNGS_INLINE uint32_t bin_of_integer(const binning *rule, int64_t value) {
    uint64_t offset = (uint64_t)(value - rule->first);
    if (offset >= rule->width)
        return rule->bins;
    if (rule->shift >= 0)
        return (uint32_t)(offset >> rule->shift);
    /* The rounded fraction is exact while offset * width < 2^64. */
    if (rule->width >> 32)
        return (uint32_t)(offset * rule->bins / rule->width);
    uint64_t low = offset * (uint32_t)rule->fraction >> 32;
    return (uint32_t)(offset * rule->whole + ((offset * (rule->fraction >> 32) + low) >> 32));
}

RUNGS_INLINE uint32_t bin_of_real(const binning *rule, double value) {
    if (!(value >= rule->lo && value < rule->hi))
        return rule->bins;
    double place = (value * rule->scale - rule->scaled_lo) * rule->bins / rule->scaled_width;
    /* Rounding can lift a value just under hi to the very top. */
    return place < rule->bins ? (uint32_t)place : rule->bins - 1;
}

#ifdef ELEM_IS_FLOAT
RUNGS_INLINE uint32_t bin_of(const binning *rule, elem sample) {
#if ELEM_IS_FLOAT
    return bin_of_real(rule, sample);
#else
    return bin_of_integer(rule, sample);
#endif
}
#endif

#endif
