/* Compute the bins of a batch of samples in registers, then count them one by one.
 *
 * Work n, depth n. Two lanes may hold the same bin, so the increments cannot be a vector operation,
 * and they limit it. The gain is large where a bin takes arithmetic, as for floats, and nil where
 * the sample is its own bin. A sample outside the range gets the bin after the last. */
#include "cpu/histogram/avx2.h"

#include <immintrin.h>
#include <string.h>

#include "suites/histogram/shortcuts.h"

enum { BATCH = 24 }; /* samples: whole registers, and whole pixels of 1 or 3 channels */

#if ELEM_IS_FLOAT
/* A sample's place is (value - lo) * bins / (hi - lo), and its bin is the whole part. If a little
 * less and a little more fall in different bins, rounding could matter, and the exact edge decides.
 */
TARGET_AVX2 static inline void find_bins(const binning *rule, const shortcut *unused,
                                         const elem *in, uint32_t *restrict bins) {
    (void)unused;
    const __m256d lo = _mm256_set1_pd(rule->lo), hi = _mm256_set1_pd(rule->hi),
                  dropped = _mm256_set1_pd(rule->bins + 0.5);
    for (size_t i = 0; i < BATCH; i += 4) {
        __m256d x = sizeof(elem) == 4 ? _mm256_cvtps_pd(_mm_loadu_ps((const void *)(in + i)))
                                      : _mm256_loadu_pd((const void *)(in + i));
        __m256d inside =
            _mm256_and_pd(_mm256_cmp_pd(x, lo, _CMP_GE_OQ), _mm256_cmp_pd(x, hi, _CMP_LT_OQ));
        __m256d place = (x * rule->scale - rule->scaled_lo) * rule->bins_per_unit;
        place = _mm256_blendv_pd(dropped, place, inside);
        __m128i bin = _mm256_cvttpd_epi32(place + BINNING_MARGIN);
        __m128i unsure = _mm_cmpgt_epi32(bin, _mm256_cvttpd_epi32(place - BINNING_MARGIN));
        _mm_storeu_si128((void *)(bins + i), bin);
        for (unsigned lanes = (unsigned)_mm_movemask_ps((__m128)unsure); lanes;
             lanes &= lanes - 1) {
            size_t at = i + _tzcnt_u32(lanes);
            bins[at] -= in[at] < edge_of(rule, bins[at]);
        }
    }
}
#else
/* There is no vector division, so an offset is multiplied by bins / width in fixed point, with
 * enough bits to be exact. The instruction multiplies the even 32-bit lanes only. */
TARGET_AVX2 static inline __m256i scale_even_lanes(const shortcut *by, __m256i offset) {
    __m256i low = _mm256_mul_epu32(offset, _mm256_set1_epi64x(by->step_low)) + by->start_low;
    __m256i high = _mm256_mul_epu32(offset, _mm256_set1_epi64x(by->step_high));
    high = _mm256_add_epi64(high, _mm256_srli_epi64(low, 32));
    high = _mm256_add_epi64(high, _mm256_set1_epi64x((long long)by->start_high));
    return _mm256_srlv_epi64(high, _mm256_set1_epi64x(by->point));
}

TARGET_AVX2 static inline void find_bins(const binning *rule, const shortcut *by, const elem *in,
                                         uint32_t *restrict bins) {
    const __m256i dropped = _mm256_set1_epi32((int)rule->bins);
    bool by_shift = rule->shift >= 0 && rule->first == (int32_t)by->least;
    for (size_t i = 0; i < BATCH; i += 8) {
        const void *from = in + i;
        __m256i x = sizeof(elem) == 1   ? _mm256_cvtepu8_epi32(_mm_loadl_epi64(from))
                    : sizeof(elem) == 2 ? _mm256_cvtepu16_epi32(_mm_loadu_si128(from))
                                        : _mm256_loadu_si256(from);
        __m256i offset = _mm256_sub_epi32(x, _mm256_set1_epi32((int)by->least)), bin;
        if (by_shift) { /* a bin is a power of two wide */
            bin = _mm256_srlv_epi32(offset, _mm256_set1_epi32(rule->shift));
        } else {
            __m256i odd = scale_even_lanes(by, _mm256_srli_epi64(offset, 32));
            bin = _mm256_or_si256(scale_even_lanes(by, offset), _mm256_slli_epi64(odd, 32));
            bin = _mm256_add_epi32(bin, _mm256_set1_epi32((int)by->bin_of_least));
            if (rule->whole) /* more bins than values */
                bin = _mm256_add_epi32(
                    bin, _mm256_mullo_epi32(offset, _mm256_set1_epi32((int)rule->whole)));
        }
        /* The top of a closed range belongs to the last bin. */
        bin = _mm256_min_epu32(bin, _mm256_set1_epi32((int)rule->bins - 1));
        __m256i nearest = _mm256_min_epu32(offset, _mm256_set1_epi32((int)by->last_offset));
        __m256i outside = _mm256_andnot_si256(_mm256_cmpeq_epi32(offset, nearest), dropped);
        _mm256_storeu_si256((void *)(bins + i), _mm256_max_epu32(bin, outside));
    }
}
#endif

TARGET_AVX2 void TYPED(histogram_avx2)(const rungs_histogram_args *args, span pixels,
                                       uint64_t *counts) {
    const binning rule = binning_of_call(args);
    const shortcut by = shortcut_for(&rule);
    const elem *samples = args->samples;
    size_t next = rule.channels == 3 ? rule.bins : 0, step = BATCH / rule.channels;
    uint64_t *tables[3] = {counts, counts + next, counts + 2 * next};
    memset(counts, 0, counters_of(args->bins) * sizeof *counts);
#if !ELEM_IS_FLOAT
    if (by.values == 0) /* the range holds no value of this type */
        return;
#endif

    for (; !has_a_bin_per_value(&rule) && pixels.begin + step <= pixels.end; pixels.begin += step) {
        uint32_t bins[BATCH];
        find_bins(&rule, &by, samples + pixels.begin * rule.channels, bins);
#pragma GCC unroll 24
        for (size_t i = 0; i < BATCH; i++)
            if (bins[i] < rule.bins)
                tables[i % 3][bins[i]]++;
    }
    count_serial(&rule, samples, pixels, counts);
}

static rungs_status run(const rungs_call *call) {
    const rungs_histogram_args *args = &call->histogram;
    TYPED(histogram_avx2)(args, (span){0, args->pixels}, args->counts);
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "histogram",
    .name = "cpu/avx2",
    .variant = RUNGS_VARIANT,
    .idea = "Compute bins a vector at a time, then add to their counters one by one.",
    .work = "n",
    .depth = "n",
    .refuses = refuses_without_avx2,
    .run = run,
};
RUNGS_REGISTER(rung)
