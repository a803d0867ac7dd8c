/* Packing the chosen lanes of a vector side by side, for lanes of 1, 2, 4 or 8 bytes. In plain C
 * there is one lane. */
#ifndef RUNGS_CPU_SIMD_PACK_H
#define RUNGS_CPU_SIMD_PACK_H

#include "cpu/simd/vector.h"

SIMD_INLINE size_t lanes_of_size(size_t size) {
    return SIMD_BYTES > 16 ? SIMD_BYTES / size : 1;
}

/* Those of a word's bits that stand for the lanes from `first` on. */
SIMD_INLINE uint64_t bits_of_lanes(uint64_t word, size_t first, size_t size) {
    return word >> first & UINT64_MAX >> (64 - lanes_of_size(size));
}

/* pack_lanes writes a whole vector at `to`, starting with those lanes at `from` whose bits are set
 * in `keep`, and returns their bytes. */
#if SIMD_BYTES == 64

/* Compressing straight to memory is many times slower on some CPUs. */
SIMD_INLINE size_t pack_lanes(const void *from, size_t size, uint64_t keep, void *to) {
    vector x = vector_load(from);
    vector_store(to, size == 1   ? _mm512_mask_compress_epi8(x, keep, x)
                     : size == 2 ? _mm512_mask_compress_epi16(x, (__mmask32)keep, x)
                     : size == 4 ? _mm512_mask_compress_epi32(x, (__mmask16)keep, x)
                                 : _mm512_mask_compress_epi64(x, (__mmask8)keep, x));
    return size * (size_t)__builtin_popcountll(keep);
}

#elif SIMD_BYTES == 32

/* For each mask of eight lanes, the numbers of its set bits, a byte each. */
#define PLACE(mask, bit)                                                                           \
    (((mask) >> (bit)&UINT64_C(1)) * (bit) << 8 * __builtin_popcount((mask) & ((1 << (bit)) - 1)))
#define ORDER(m)                                                                                   \
    (PLACE(m, 1) | PLACE(m, 2) | PLACE(m, 3) | PLACE(m, 4) | PLACE(m, 5) | PLACE(m, 6) |           \
     PLACE(m, 7))
#define ORDER_4(m) ORDER(m), ORDER((m) + 1), ORDER((m) + 2), ORDER((m) + 3)
#define ORDER_16(m) ORDER_4(m), ORDER_4((m) + 4), ORDER_4((m) + 8), ORDER_4((m) + 12)
#define ORDER_64(m) ORDER_16(m), ORDER_16((m) + 16), ORDER_16((m) + 32), ORDER_16((m) + 48)
static const uint64_t packing_order[256] = {ORDER_64(0), ORDER_64(64), ORDER_64(128),
                                            ORDER_64(192)};

/* The order for lanes that are moved as two halves. */
SIMD_INLINE __m128i order_of_halves(__m128i order) {
    __m128i low = _mm_add_epi8(order, order);
    return _mm_unpacklo_epi8(low, _mm_add_epi8(low, _mm_set1_epi8(1)));
}

/* Narrow lanes go eight at a time. */
SIMD_INLINE size_t pack_lanes(const void *from, size_t size, uint64_t keep, void *to) {
    char *next = to;
    for (size_t lane = 0; lane < lanes_of_size(size); lane += 8) {
        const void *eight = (const char *)from + lane * size;
        uint8_t own = (uint8_t)(keep >> lane);
        __m128i order = _mm_loadu_si64(&packing_order[own]);
        order = size == 2 || size == 8 ? order_of_halves(order) : order;
        if (size == 1)
            _mm_storeu_si64(next, _mm_shuffle_epi8(_mm_loadu_si64(eight), order));
        else if (size == 2)
            _mm_storeu_si128((void *)next, _mm_shuffle_epi8(_mm_loadu_si128(eight), order));
        else
            vector_store(
                next, _mm256_permutevar8x32_epi32(vector_load(eight), _mm256_cvtepu8_epi32(order)));
        next += size * (size_t)__builtin_popcount(own);
    }
    return (size_t)(next - (char *)to);
}

#else

SIMD_INLINE size_t pack_lanes(const void *from, size_t size, uint64_t keep, void *to) {
    memcpy(to, from, size);
    return size * keep;
}

#endif

#if SIMD_BYTES == 32
/* A bit for each lane of a comparison's result. */
SIMD_INLINE uint32_t bits_of_true_lanes(vector x, size_t size) {
    if (size == 2)
        return (uint32_t)_mm_movemask_epi8(
            _mm_packs_epi16(_mm256_castsi256_si128(x), _mm256_extracti128_si256(x, 1)));
    return (uint32_t)(size == 1   ? _mm256_movemask_epi8(x)
                      : size == 4 ? _mm256_movemask_ps((__m256)x)
                                  : _mm256_movemask_pd((__m256d)x));
}
#endif

/* A bit for each lane of 1, 4 or 8 bytes that differs between the two places. */
SIMD_INLINE uint64_t lanes_that_differ(const void *one, const void *other, size_t size) {
#if SIMD_BYTES > 16
    vector a = vector_load(one), b = vector_load(other);
#endif
#if SIMD_BYTES == 64
    return size == 1   ? _mm512_cmpneq_epi8_mask(a, b)
           : size == 4 ? MASK_BITS(_mm512_cmpneq_epi32_mask(a, b))
                       : MASK_BITS(_mm512_cmpneq_epi64_mask(a, b));
#elif SIMD_BYTES == 32
    vector same = size == 1   ? _mm256_cmpeq_epi8(a, b)
                  : size == 4 ? _mm256_cmpeq_epi32(a, b)
                              : _mm256_cmpeq_epi64(a, b);
    return bits_of_lanes(~bits_of_true_lanes(same, size), 0, size);
#else
    return memcmp(one, other, size) != 0;
#endif
}

#endif
