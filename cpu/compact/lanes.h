/* Compaction inside one vector. In plain C there is one lane. */
#ifndef RUNGS_CPU_COMPACT_LANES_H
#define RUNGS_CPU_COMPACT_LANES_H

#include "cpu/compact/serial.h"
#include "cpu/simd/vector.h"

enum { LANES = SIMD_BYTES > 16 ? SIMD_BYTES / sizeof(elem) : 1 };

/* count_lanes is the number of non-zero elements in in[0..LANES).
 * pack_lanes stores LANES elements at `to`, those ones first, and returns their number. */
#if SIMD_BYTES == 64

SIMD_INLINE unsigned nonzero_lanes(vector x) {
    return sizeof(elem) == 4
               ? _mm512_test_epi32_mask(x, _mm512_set1_epi32((int)~SIGN_IF_FLOAT))
               : _mm512_test_epi64_mask(x, _mm512_set1_epi64((long long)~SIGN_IF_FLOAT));
}

SIMD_INLINE size_t count_lanes(const elem *in) {
    return (size_t)__builtin_popcount(nonzero_lanes(vector_load(in)));
}

/* Compressing straight to memory is many times slower on some CPUs. */
SIMD_INLINE size_t pack_lanes(const elem *in, void *to) {
    vector x = vector_load(in);
    unsigned keep = nonzero_lanes(x);
    vector_store(to, sizeof(elem) == 4 ? _mm512_mask_compress_epi32(x, (__mmask16)keep, x)
                                       : _mm512_mask_compress_epi64(x, (__mmask8)keep, x));
    return (size_t)__builtin_popcount(keep);
}

#elif SIMD_BYTES == 32

/* For each mask of eight 32-bit words, the numbers of its set bits, a nibble each. */
#define PLACE(mask, bit)                                                                           \
    (((mask) >> (bit)&1u) * (bit) << 4 * __builtin_popcount((mask) & ((1 << (bit)) - 1)))
#define ORDER(m)                                                                                   \
    (PLACE(m, 1) | PLACE(m, 2) | PLACE(m, 3) | PLACE(m, 4) | PLACE(m, 5) | PLACE(m, 6) |           \
     PLACE(m, 7))
#define ORDER_4(m) ORDER(m), ORDER((m) + 1), ORDER((m) + 2), ORDER((m) + 3)
#define ORDER_16(m) ORDER_4(m), ORDER_4((m) + 4), ORDER_4((m) + 8), ORDER_4((m) + 12)
#define ORDER_64(m) ORDER_16(m), ORDER_16((m) + 16), ORDER_16((m) + 32), ORDER_16((m) + 48)
static const uint32_t packing_order[256] = {ORDER_64(0), ORDER_64(64), ORDER_64(128),
                                            ORDER_64(192)};

/* An 8-byte element sets two bits, so the one table serves both sizes. */
SIMD_INLINE unsigned nonzero_words(vector x) {
    vector zeros = sizeof(elem) == 4 ? (vector)(((word_vector)x & (uint32_t)~SIGN_IF_FLOAT) == 0)
                                     : (vector)((x & (long long)~SIGN_IF_FLOAT) == 0);
    return (unsigned)_mm256_movemask_ps((__m256)zeros) ^ 0xff;
}

SIMD_INLINE size_t count_lanes(const elem *in) {
    return (size_t)__builtin_popcount(nonzero_words(vector_load(in))) / (sizeof(elem) / 4);
}

SIMD_INLINE size_t pack_lanes(const elem *in, void *to) {
    vector x = vector_load(in);
    unsigned keep = nonzero_words(x);
    vector order = _mm256_srlv_epi32(_mm256_set1_epi32((int)packing_order[keep]),
                                     _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
    vector_store(to, _mm256_permutevar8x32_epi32(x, order));
    return (size_t)__builtin_popcount(keep) / (sizeof(elem) / 4);
}

#else

SIMD_INLINE size_t count_lanes(const elem *in) {
    return is_kept(*in);
}

SIMD_INLINE size_t pack_lanes(const elem *in, void *to) {
    elem value = *in;
    memcpy(to, &value, sizeof value);
    return is_kept(value);
}

#endif

SIMD_INLINE uint64_t count_vectors(const elem *in, span part) {
    uint64_t kept = 0;
    for (; part.begin + LANES <= part.end; part.begin += LANES)
        kept += count_lanes(in + part.begin);
    return kept + count_serial(in, part);
}

#endif
