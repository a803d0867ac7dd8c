/* The operator across the lanes of a vector, where it is one whose instructions are known. */
#ifndef RUNGS_CPU_SCAN_LANES_H
#define RUNGS_CPU_SCAN_LANES_H

#include "core/operator.h"
#include "cpu/simd/vector.h"

#if SIMD_BYTES > 16 &&                                                                             \
    (defined(OPERATOR_IS_SUM) || defined(OPERATOR_IS_EXTREME) || defined(OPERATOR_IS_AFFINE))
#define OPERATOR_HAS_LANES 1

#ifdef OPERATOR_IS_EXTREME
#include "cpu/scan/extremes.h"
#endif

typedef vector lanes;

enum { LANES = SIMD_BYTES / sizeof(elem) };

SIMD_INLINE lanes lanes_load(const elem *from) {
    lanes loaded;
    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

SIMD_INLINE void lanes_store(void *to, lanes value) {
    memcpy(to, &value, sizeof value);
}

SIMD_INLINE elem lanes_first(lanes x) {
    elem first;
    memcpy(&first, &x, sizeof first);
    return first;
}

SIMD_INLINE lanes lanes_of(elem value) {
    long long bits = 0;
    memcpy(&bits, &value, sizeof value);
    return sizeof value == 4 ? (vector)MM(set1_epi32)((int)bits) : (vector){0} + bits;
}

SIMD_INLINE lanes lanes_combine(lanes earlier, lanes later) {
#if defined(OPERATOR_IS_SUM)
    typedef VECTOR_OF(elem) addends;
    return (lanes)((addends)earlier + (addends)later);
#elif defined(OPERATOR_IS_EXTREME)
    return extremes_of(earlier, later);
#elif defined(OPERATOR_IS_AFFINE)
    /* Affine maps: (a, b) of the earlier times a of the later, plus (0, b) of the later. */
    lanes products = MM(mullo_epi32)(earlier, MM(shuffle_epi32)(later, _MM_PERM_CCAA));
    return MM(add_epi32)(products, later & ~0xffffffffLL);
#endif
}

/* The working form of lanes, in which combining is cheapest. It is the elements themselves, except
 * for a minimum or maximum of floats, where it is their strengths. */
#if defined(OPERATOR_IS_EXTREME) && ELEM_IS_FLOAT
#define to_working strengths_of
#define from_working with_strengths
#define working_combine stronger
#else
#define to_working(x) (x)
#define from_working(x) (x)
#define working_combine lanes_combine
#endif

SIMD_INLINE lanes working_identity(void) {
    return to_working(lanes_of(identity()));
}

/* working_shift moves every lane up by one, and brings the identity in.
 * working_scan makes each lane the total of the lanes up to it, in log2(LANES) steps.
 * lanes_last copies the last lane to all. */
#if SIMD_BYTES == 64

#define SHIFT_BYTES(x, bytes) _mm512_alignr_epi32(x, working_identity(), 16 - (bytes) / 4)

SIMD_INLINE lanes working_shift(lanes x) {
    return SHIFT_BYTES(x, sizeof(elem));
}

SIMD_INLINE lanes working_scan(lanes x) {
    if (sizeof(elem) == 4)
        x = working_combine(SHIFT_BYTES(x, 4), x);
    x = working_combine(SHIFT_BYTES(x, 8), x);
    x = working_combine(SHIFT_BYTES(x, 16), x);
    return working_combine(SHIFT_BYTES(x, 32), x);
}

SIMD_INLINE lanes lanes_last(lanes x) {
    return sizeof(elem) == 4 ? _mm512_permutexvar_epi32(_mm512_set1_epi32(15), x)
                             : _mm512_permutexvar_epi64(_mm512_set1_epi64(7), x);
}

#else

/* AVX2 shifts its two halves separately, so crossing between them is a step of its own. */
#define SHIFT_HALVES(x, bytes) _mm256_alignr_epi8(x, working_identity(), 16 - (bytes))

SIMD_INLINE lanes low_half_up(lanes x) {
    return _mm256_permute2x128_si256(working_identity(), x, 0x20);
}

SIMD_INLINE lanes working_shift(lanes x) {
    return _mm256_alignr_epi8(x, low_half_up(x), 16 - sizeof(elem));
}

SIMD_INLINE lanes working_scan(lanes x) {
    if (sizeof(elem) == 4)
        x = working_combine(SHIFT_HALVES(x, 4), x);
    x = working_combine(SHIFT_HALVES(x, 8), x);
    lanes half_totals = _mm256_shuffle_epi32(x, sizeof(elem) == 4 ? _MM_PERM_DDDD : _MM_PERM_DCDC);
    return working_combine(low_half_up(half_totals), x);
}

SIMD_INLINE lanes lanes_last(lanes x) {
    return sizeof(elem) == 4 ? _mm256_permutevar8x32_epi32(x, _mm256_set1_epi32(7))
                             : _mm256_permute4x64_epi64(x, 0xff);
}

#endif

SIMD_INLINE lanes lanes_shift(lanes x) {
    return from_working(working_shift(to_working(x)));
}

SIMD_INLINE lanes lanes_scan(lanes x) {
    return from_working(working_scan(to_working(x)));
}

#else
#define OPERATOR_HAS_LANES 0
#endif
#endif
