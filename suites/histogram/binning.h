/* Which bin a sample falls in, exactly, on the CPU and the GPU. */
#ifndef RUNGS_HISTOGRAM_BINNING_H
#define RUNGS_HISTOGRAM_BINNING_H

#include <float.h>
#include <math.h>

#include "rungs_plugin.h"
#include "suites/histogram/edges.h"

/* Keeps (v - lo) * bins within 64 bits. */
#define BINNING_INTEGER_LIMIT 70368744177664.0 /* 2^46 */

/* In bins, and far more than the error of place_of. */
#define BINNING_MARGIN 0x1p-28

typedef struct binning {
    uint32_t bins; /* also the bin of a sample that is dropped */
    uint32_t channels;
    double lo, hi; /* the samples in [lo, hi) are kept: a closed range has hi just past its top */
    double top;    /* where the last bin ends */
    double scale;  /* 1, unless the range is so wide or narrow that arithmetic would overflow */
    double scaled_lo, bins_per_unit;
    /* Integers. bins / width = whole + fraction / 2^64, rounded up, replaces the division. */
    int64_t first;
    uint64_t width, fraction;
    uint32_t whole, bin_of_top;
    int shift; /* log2 of the values in a bin where that is a whole number, else -1 */
    /* Floats. */
    edge_rule edges;
} binning;

static inline uint32_t channels_of(rungs_bins bins) {
    return bins.channels & ~RUNGS_CLOSED_RANGE;
}

static inline bool binning_is_valid(rungs_bins bins, bool is_float) {
    if (bins.bins < 1 || bins.bins > RUNGS_MAX_BINS ||
        (channels_of(bins) != 1 && channels_of(bins) != 3))
        return false;
    if (!(bins.lo < bins.hi) || bins.lo < -DBL_MAX)
        return false;
    return is_float || (bins.lo >= -BINNING_INTEGER_LIMIT && bins.hi <= BINNING_INTEGER_LIMIT &&
                        bins.lo == floor(bins.lo) && bins.hi == floor(bins.hi));
}

static inline void plan_integer_bins(binning *rule) {
    rule->first = (int64_t)rule->lo;
    rule->width = (uint64_t)((int64_t)rule->top - rule->first);
    rule->whole = (uint32_t)(rule->bins / rule->width);
    unsigned __int128 remainder = (unsigned __int128)(rule->bins % rule->width) << 64;
    rule->fraction = (uint64_t)((remainder + rule->width - 1) / rule->width);
    rule->bin_of_top = rule->bins - (rule->top < rule->hi);
    int shift = bit_length(rule->width) - bit_length(rule->bins);
    if (shift >= 0 && shift < 32 && (uint64_t)rule->bins << shift == rule->width)
        rule->shift = shift;
}

static inline binning binning_for(rungs_bins bins, bool is_float) {
    /* An infinite hi closes the range at the largest double. */
    double top = bins.hi > DBL_MAX && bins.lo < DBL_MAX ? DBL_MAX : bins.hi;
    binning rule = {bins.bins, channels_of(bins), bins.lo, bins.hi, top, 1, 0, 0, 0, 0, 0, 0, 0,
                    -1};
    if (bins.channels & RUNGS_CLOSED_RANGE)
        rule.hi = is_float ? nextafter(bins.hi, INFINITY) : bins.hi + 1;
    rule.scale = top - bins.lo > 0x1p900 ? 0x1p-200 : top - bins.lo < 0x1p-900 ? 0x1p200 : 1;
    rule.scaled_lo = bins.lo * rule.scale;
    rule.bins_per_unit = bins.bins / (top * rule.scale - rule.scaled_lo);
    if (is_float)
        rule.edges = edge_rule_for(bins.lo, top, bins.bins);
    else
        plan_integer_bins(&rule);
    return rule;
}

/* A rung's bins, as the library takes them. */
static inline rungs_bins bins_of_call(const rungs_histogram_args *args) {
    rungs_bins bins = args->bins;
    bins.channels |= args->top < bins.hi ? RUNGS_CLOSED_RANGE : 0;
    bins.hi = args->top;
    return bins;
}

RUNGS_INLINE uint32_t bin_of_integer(const binning *rule, int64_t value) {
    uint64_t offset = (uint64_t)(value - rule->first);
    if (offset >= rule->width)
        return offset == rule->width ? rule->bin_of_top : rule->bins;
    if (rule->shift >= 0)
        return (uint32_t)(offset >> rule->shift);
    /* The rounded fraction is exact while offset * width < 2^64. */
    if (rule->width >> 32)
        return (uint32_t)(offset * rule->bins / rule->width);
    uint64_t low = offset * (uint32_t)rule->fraction >> 32;
    return (uint32_t)(offset * rule->whole + ((offset * (rule->fraction >> 32) + low) >> 32));
}

/* How many bins above lo a value lies, but for rounding. */
RUNGS_INLINE double place_of(const binning *rule, double value) {
    return (value * rule->scale - rule->scaled_lo) * rule->bins_per_unit;
}

/* The least double that belongs in bin k or above. */
RUNGS_INLINE double edge_of(const binning *rule, uint32_t k) {
    return k == 0 ? rule->lo : k == rule->bins ? rule->hi : inner_edge(&rule->edges, k);
}

/* Rounding matters only beside an edge, and there the edge itself decides. */
RUNGS_INLINE uint32_t bin_of_real(const binning *rule, double value) {
    if (!(value >= rule->lo && value < rule->hi))
        return rule->bins;
    double raised = place_of(rule, value) + BINNING_MARGIN;
    uint32_t bin = (uint32_t)raised;
    return raised - bin > 2 * BINNING_MARGIN ? bin : bin - (value < edge_of(rule, bin));
}

#ifdef ELEM_IS_FLOAT
static inline binning binning_of_call(const rungs_histogram_args *args) {
    return binning_for(bins_of_call(args), ELEM_IS_FLOAT);
}

RUNGS_INLINE uint32_t bin_of(const binning *rule, elem sample) {
#if ELEM_IS_FLOAT
    return bin_of_real(rule, sample);
#else
    return bin_of_integer(rule, sample);
#endif
}
#endif

#endif
