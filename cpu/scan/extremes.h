/* A minimum or a maximum across the lanes of a vector. core/operators/extreme.h says what an
 * element's strength is. */
#ifndef RUNGS_CPU_SCAN_EXTREMES_H
#define RUNGS_CPU_SCAN_EXTREMES_H

#include "core/operator.h"
#include "cpu/simd/vector.h"

typedef VECTOR_OF(strength) strengths;

SIMD_INLINE vector strengths_of(vector values) {
    return (vector)TO_STRENGTH((strengths)values);
}

SIMD_INLINE vector with_strengths(vector strong) {
    return (vector)FROM_STRENGTH((strengths)strong);
}

SIMD_INLINE vector stronger(vector a, vector b) {
#if ELEM_BITS == 32
    return MM(max_epu32)(a, b);
#elif SIMD_BYTES == 64
    return _mm512_max_epu64(a, b);
#else
    return _mm256_blendv_epi8(a, b, (vector)((strengths)b > (strengths)a));
#endif
}

/* combine(), in every lane. */
SIMD_INLINE vector extremes_of(vector a, vector b) {
#if ELEM_IS_FLOAT
    return with_strengths(stronger(strengths_of(a), strengths_of(b)));
#elif defined(OPERATOR_IS_MIN)
    return ELEM_IS_SIGNED ? MM(min_epi32)(a, b) : MM(min_epu32)(a, b);
#else
    return ELEM_IS_SIGNED ? MM(max_epi32)(a, b) : MM(max_epu32)(a, b);
#endif
}

#endif
