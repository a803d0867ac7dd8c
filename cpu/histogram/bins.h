/* The bins of many samples at once, with exactly the answers of bin_of. */
#ifndef RUNGS_CPU_HISTOGRAM_BINS_H
#define RUNGS_CPU_HISTOGRAM_BINS_H

#include "cpu/histogram/serial.h"
#include "cpu/simd/vector.h"

/* Samples to a call: whole pixels and whole vectors, and few enough to stay in the L1 cache. */
enum { BIN_BATCH = 384 };

enum { REALS = SIMD_BYTES / sizeof(double) };
typedef VECTOR_OF(double) reals;
typedef __attribute__((vector_size(REALS * sizeof(int32_t)))) int32_t integers;

/* Compilers convert narrow integers one at a time unless they are told how. */
SIMD_INLINE reals reals_load(const elem *samples) {
#if !ELEM_IS_FLOAT && SIMD_BYTES > 16
    __m128i narrow = {0};
    memcpy(&narrow, samples, min_u64(sizeof narrow, REALS * sizeof(elem)));
#if SIMD_BYTES == 64
    return _mm512_cvtepi32_pd(sizeof(elem) == 4   ? _mm256_loadu_epi32(samples)
                              : sizeof(elem) == 2 ? _mm256_cvtepu16_epi32(narrow)
                                                  : _mm256_cvtepu8_epi32(narrow));
#else
    return _mm256_cvtepi32_pd(sizeof(elem) == 4   ? narrow
                              : sizeof(elem) == 2 ? _mm_cvtepu16_epi32(narrow)
                                                  : _mm_cvtepu8_epi32(narrow));
#endif
#else
    __attribute__((vector_size(REALS * sizeof(elem)))) elem loaded;
    memcpy(&loaded, samples, sizeof loaded);
    return __builtin_convertvector(loaded, reals);
#endif
}

SIMD_INLINE reals reals_choose(vector condition, reals where_true, double otherwise) {
    return (reals)((condition & (vector)where_true) |
                   (~condition & (vector)((reals){0} + otherwise)));
}

/* Floats take the very steps of bin_of_real. For integers, adding a half puts the quotient at least
 * 1/(2 width) from any whole number, further than multiplying by a rounded reciprocal can move it.
 * Returns how many samples it did, which is all of the whole vectors. */
SIMD_INLINE size_t bins_in_doubles(binning rule, const elem *samples, size_t count,
                                   uint32_t *bins) {
    double bin_count = rule.bins;
    size_t i = 0;
    for (; i + REALS <= count; i += REALS) {
        reals value = reals_load(samples + i);
#if ELEM_IS_FLOAT
        reals place = (value * rule.scale - rule.scaled_lo) * bin_count / rule.scaled_width;
        place = reals_choose((vector)(place < bin_count), place, bin_count - 1);
#else
        reals place = ((value - rule.lo) * bin_count + 0.5) * (1 / (rule.hi - rule.lo));
#endif
        place = reals_choose((vector)((value >= rule.lo) & (value < rule.hi)), place, bin_count);
        integers whole = __builtin_convertvector(place, integers);
        memcpy(bins + i, &whole, sizeof whole);
    }
    return i;
}

/* Where bins are a power of two wide and the range fits 32 bits. The compiler vectorises this. */
SIMD_INLINE size_t bins_by_shift(binning rule, const elem *restrict samples, size_t count,
                                 uint32_t *restrict bins) {
    uint32_t first = (uint32_t)rule.first;
    for (size_t i = 0; i < count; i++) {
        uint32_t bin = ((uint32_t)samples[i] - first) >> rule.shift;
        bins[i] = bin < rule.bins ? bin : rule.bins;
    }
    return count;
}

/* A sample that is dropped gets the bin after the last. */
SIMD_INLINE void bins_of(const binning *rule, const elem *samples, size_t count, uint32_t *bins) {
    size_t done = 0;
    if (!ELEM_IS_FLOAT && rule->shift >= 0 && rule->lo >= INT32_MIN && rule->hi - 1 <= INT32_MAX)
        done = bins_by_shift(*rule, samples, count, bins);
    else if (ELEM_IS_FLOAT || rule->width <= (uint64_t)1 << 33)
        done = bins_in_doubles(*rule, samples, count, bins);
    for (; done < count; done++)
        bins[done] = bin_of(rule, samples[done]);
}

#endif
