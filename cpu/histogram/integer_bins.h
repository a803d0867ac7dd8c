/* bins_of for integers, by the cheapest arithmetic that is exact for the range. */
#ifndef RUNGS_CPU_HISTOGRAM_INTEGER_BINS_H
#define RUNGS_CPU_HISTOGRAM_INTEGER_BINS_H

#include "cpu/histogram/serial.h"
#include "cpu/simd/vector.h"
#include "suites/histogram/shortcuts.h"

typedef struct binner {
    binning rule;
    shortcut quick;
} binner;

static inline binner binner_for(binning rule, void *edges) {
    (void)edges;
    return (binner){rule, shortcut_for(&rule)};
}

/* For bins that are a power of two wide. The compiler vectorises this and the next. */
SIMD_INLINE size_t bins_by_shift(const binner *how, const elem *restrict samples, size_t count,
                                 uint32_t *restrict bins) {
    const uint32_t least = how->quick.least, last_offset = how->quick.last_offset,
                   dropped = how->rule.bins, shift = (uint32_t)how->rule.shift;
    for (size_t i = 0; i < count; i++) {
        uint32_t offset = (uint32_t)samples[i] - least;
        bins[i] = offset <= last_offset ? offset >> shift : dropped;
    }
    return count;
}

/* Where the samples and the width have 16 bits, 32 bits of the fraction are enough. */
SIMD_INLINE size_t bins_in_halves(const binner *how, const elem *restrict samples, size_t count,
                                  uint32_t *restrict bins) {
    const uint32_t fraction = (uint32_t)((how->rule.fraction + UINT32_MAX) >> 32);
    const uint16_t high = (uint16_t)(fraction >> 16), low = (uint16_t)fraction,
                   least = (uint16_t)how->quick.least,
                   last_offset = (uint16_t)how->quick.last_offset,
                   dropped = (uint16_t)how->rule.bins;
    for (size_t i = 0; i < count; i++) {
        uint16_t offset = (uint16_t)(samples[i] - least);
        uint16_t part = (uint16_t)((uint32_t)offset * low >> 16);
        uint16_t sum = (uint16_t)((uint32_t)offset * high + part);
        uint16_t bin = (uint16_t)(((uint32_t)offset * high >> 16) + (sum < part));
        bins[i] = offset <= last_offset ? bin : dropped;
    }
    return count;
}

#if SIMD_BYTES > 16
SIMD_INLINE word_vector words_load(const elem *samples) {
    if (sizeof(elem) == 4)
        return (word_vector)vector_load(samples);
#if SIMD_BYTES == 64
    return (word_vector)(sizeof(elem) == 2 ? _mm512_cvtepu16_epi32(_mm256_loadu_epi16(samples))
                                           : _mm512_cvtepu8_epi32(_mm_loadu_epi8(samples)));
#else
    return (word_vector)(sizeof(elem) == 2
                             ? _mm256_cvtepu16_epi32(_mm_loadu_si128((const void *)samples))
                             : _mm256_cvtepu8_epi32(_mm_loadu_si64(samples)));
#endif
}

/* The steps of bins_beyond_least for the even words. */
SIMD_INLINE vector place_of_even_words(const shortcut *quick, vector offsets) {
    vector low = MM(mul_epu32)(offsets, (vector){0} + quick->step_low) + quick->start_low;
    vector high =
        MM(mul_epu32)(offsets, (vector){0} + quick->step_high) + (long long)quick->start_high;
    return MM(srlv_epi64)(MM(add_epi64)(high, MM(srli_epi64)(low, 32)), (vector){0} + quick->point);
}

SIMD_INLINE size_t bins_by_product(const binner *how, const elem *samples, size_t count,
                                   uint32_t *bins) {
    enum { WORDS = SIMD_BYTES / sizeof(uint32_t) };
    const shortcut quick = how->quick;
    const uint32_t whole = how->rule.whole, dropped = how->rule.bins;
    size_t i = 0;
    for (; i + WORDS <= count; i += WORDS) {
        word_vector offset = words_load(samples + i) - quick.least;
        vector even = place_of_even_words(&quick, (vector)offset);
        vector odd = place_of_even_words(&quick, MM(srli_epi64)((vector)offset, 32));
        word_vector bin = (word_vector)(even | MM(slli_epi64)(odd, 32)) + quick.bin_of_least;
        if (whole)
            bin += offset * whole;
        vector closed = MM(min_epu32)((vector)bin, (vector)((word_vector){0} + (dropped - 1)));
        word_vector kept = (word_vector)(offset <= quick.last_offset);
        vector_store(bins + i, (vector)(((word_vector)closed & kept) | (dropped & ~kept)));
    }
    return i;
}
#endif

SIMD_INLINE void bins_of(const binner *how, const elem *samples, size_t count, uint32_t *bins) {
    const binning *rule = &how->rule;
    bool plain = rule->first == (int32_t)how->quick.least && how->quick.values - 1 < rule->width;
    size_t done = 0;
    if (plain && rule->shift >= 0)
        done = bins_by_shift(how, samples, count, bins);
    else if (plain && sizeof(elem) <= 2 && rule->width <= 65536 && !rule->whole)
        done = bins_in_halves(how, samples, count, bins);
#if SIMD_BYTES > 16
    else if (how->quick.values)
        done = bins_by_product(how, samples, count, bins);
#endif
    for (; done < count; done++)
        bins[done] = bin_of(rule, samples[done]);
}

#endif
