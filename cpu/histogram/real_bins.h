/* bins_of for floats: the steps of bin_of_real, in vectors of doubles. */
#ifndef RUNGS_CPU_HISTOGRAM_REAL_BINS_H
#define RUNGS_CPU_HISTOGRAM_REAL_BINS_H

#include "cpu/histogram/serial.h"
#include "cpu/simd/vector.h"

typedef struct binner {
    binning rule;
    double *edges; /* null, or a place to remember them that starts as bins + 1 NaNs */
    bool has_short_ends;
} binner;

/* Whether both ends are whole numbers of 35 bits, but for one power of two. Any edge times the
 * number of bins is then a double, as any f32 sample times that number is. */
static inline bool has_short_ends(const binning *rule) {
    double larger = -rule->lo > rule->top ? -rule->lo : rule->top, rounder = larger * 0x1p-35;
    if (!(larger > 0x1p-200 && larger < 0x1p200))
        return false;
    uint64_t bits;
    memcpy(&bits, &rounder, sizeof bits);
    bits = ((bits >> FRACTION_BITS) + FRACTION_BITS + 1) << FRACTION_BITS;
    memcpy(&rounder, &bits, sizeof bits);
    rounder *= 1.5;
    return rule->lo + rounder - rounder == rule->lo && rule->top + rounder - rounder == rule->top;
}

static inline binner binner_for(binning rule, void *edges) {
    return (binner){rule, edges, sizeof(elem) == sizeof(float) && has_short_ends(&rule)};
}

enum { REALS = SIMD_BYTES / sizeof(double) };
typedef VECTOR_OF(double) reals;

/* Adding this to a place leaves its bin and 32 bits of fraction in the sum's two halves. */
#define FIXED_POINT 0x1p20
#define TOP_OF_FIXED_POINT 0x41300000U
#define ONE_BIN (1LL << 32)
#define BESIDE_EDGE (long long)(2 * BINNING_MARGIN * ONE_BIN)

SIMD_INLINE reals reals_load(const elem *samples) {
#if SIMD_BYTES == 64
    if (sizeof(elem) == sizeof(float))
        return _mm512_cvtps_pd(_mm256_loadu_ps((const float *)samples));
#elif SIMD_BYTES == 32
    if (sizeof(elem) == sizeof(float))
        return _mm256_cvtps_pd(_mm_loadu_ps((const float *)samples));
#endif
    __attribute__((vector_size(REALS * sizeof(elem)))) elem loaded;
    memcpy(&loaded, samples, sizeof loaded);
    return __builtin_convertvector(loaded, reals);
}

SIMD_INLINE bool any_bit(vector bits) {
#if SIMD_BYTES == 64
    return _mm512_test_epi32_mask(bits, bits);
#elif SIMD_BYTES == 32
    return !_mm256_testz_si256(bits, bits);
#else
    return bits[0] | bits[1];
#endif
}

SIMD_INLINE reals gather(const double *table, vector indices) {
#if SIMD_BYTES == 64
    return _mm512_i64gather_pd(indices, table, sizeof *table);
#else
    reals found = {0};
    for (int lane = 0; lane < REALS; lane++)
        found[lane] = table[indices[lane]];
    return found;
#endif
}

/* A sample that is dropped, or beside lo, has no edge to fall short of: it counts as mid-bin. */
SIMD_INLINE vector past_first_edge(vector place) {
    const reals middle = (reals){0} + (FIXED_POINT + 0.5);
#if SIMD_BYTES > 16
    return (vector)MM(max_pd)((reals)place, middle);
#else
    vector past = (vector)((reals)place > middle);
    return (place & past) | ((vector)middle & ~past);
#endif
}

/* A sample that is dropped gets all zeros. Returns whether any other is beside an edge. */
SIMD_INLINE bool estimate_places(const binning *rule, bool scaled, const elem *samples,
                                 size_t vectors, vector *places) {
    const double lo = rule->lo, hi = rule->hi, scale = rule->scale, scaled_lo = rule->scaled_lo,
                 bins_per_unit = rule->bins_per_unit;
    vector crossings = {0};
    for (size_t i = 0; i < vectors; i++) {
        reals value = reals_load(samples + i * REALS);
        reals above = (scaled ? value * scale : value) - scaled_lo;
        reals raised = above * bins_per_unit + (FIXED_POINT + BINNING_MARGIN);
        places[i] = (vector)raised & (vector)((value >= lo) & (value < hi));
        vector place = past_first_edge(places[i]);
        crossings |= place ^ (place - BESIDE_EDGE);
    }
    return any_bit(crossings & -ONE_BIN);
}

SIMD static __attribute__((noinline, unused)) reals find_edges(const binner *how, vector bins,
                                                               vector wanted) {
    reals edges = {0};
    for (int lane = 0; lane < REALS; lane++) {
        if (wanted[lane])
            edges[lane] = edge_of(&how->rule, (uint32_t)bins[lane]);
        if (wanted[lane] && how->edges)
            how->edges[bins[lane]] = edges[lane];
    }
    return edges;
}

/* Moves down the samples that turn out to be short of the edge that they are beside. */
SIMD_INLINE void settle_places(const binner *how, const elem *samples, size_t vectors,
                               vector *places) {
    const double *known = how->edges;
    for (size_t i = 0; i < vectors; i++) {
        vector beside = (vector)((past_first_edge(places[i]) & (ONE_BIN - BESIDE_EDGE)) == 0);
        if (!any_bit(beside))
            continue;
        vector bins =
            (vector)((VECTOR_OF(uint64_t))places[i] >> 32) & beside & (2 * RUNGS_MAX_BINS - 1);
        reals edges = known ? gather(known, bins) : (reals){0} + NAN;
        if (any_bit(beside & ~(vector)(edges <= INFINITY)))
            edges = find_edges(how, bins, beside);
        places[i] -= ONE_BIN & beside & (vector)(reals_load(samples + i * REALS) < edges);
    }
}

/* With short ends, each sample is held against its edge exactly, however many lie on one. */
SIMD_INLINE void find_places(const binning *rule, const elem *samples, size_t vectors,
                             vector *places) {
    const double lo = rule->lo, hi = rule->hi, bins = rule->bins, width = rule->top - lo,
                 bins_per_unit = rule->bins_per_unit, start = lo * bins;
    for (size_t i = 0; i < vectors; i++) {
        reals value = reals_load(samples + i * REALS);
        vector place = (vector)((value - lo) * bins_per_unit + (FIXED_POINT + 0.5)) & -ONE_BIN;
        reals edge = (reals)place - FIXED_POINT;
        vector is_short = (vector)((value * bins < edge * width + start) | (edge == bins));
        places[i] = (place + is_short) & (vector)((value >= lo) & (value < hi));
    }
}

SIMD_INLINE void bins_of(const binner *how, const elem *samples, size_t count, uint32_t *bins) {
    vector places[BIN_BATCH / REALS];
    size_t vectors = count / REALS, whole = vectors * REALS;
    /* Where the first samples lie on edges, others are likely to, and estimates would be wasted. */
    size_t probed = how->has_short_ends ? min_u64(vectors, 16 / REALS) : 0;
    bool in_doubt =
        estimate_places(&how->rule, false, samples, probed, places) ||
        (how->rule.scale == 1 ? estimate_places(&how->rule, false, samples, vectors, places)
                              : estimate_places(&how->rule, true, samples, vectors, places));
    if (in_doubt && how->has_short_ends)
        find_places(&how->rule, samples, vectors, places);
    else if (in_doubt)
        settle_places(how, samples, vectors, places);
    const uint32_t dropped = how->rule.bins;
    for (size_t i = 0; i < whole; i++) {
        uint64_t place;
        memcpy(&place, (const char *)places + i * sizeof place, sizeof place);
        uint32_t bin = (uint32_t)(place >> 32) - TOP_OF_FIXED_POINT;
        bins[i] = bin < dropped ? bin : dropped;
    }
    for (size_t i = whole; i < count; i++)
        bins[i] = bin_of(&how->rule, samples[i]);
}

#endif
