/* Finding where runs end, a line of 64 bytes at a time. */
#ifndef RUNGS_CPU_RLE_ENCODE_ENDS_H
#define RUNGS_CPU_RLE_ENCODE_ENDS_H

#include "cpu/rle-encode/runs.h"
#include "cpu/simd/vector.h"

/* Bit i is set where in[i] differs from in[i + 1]. This reads one byte past the line. */
SIMD_INLINE uint64_t ends_in_line(const uint8_t *in) {
#if SIMD_BYTES == 64
    return _mm512_cmpneq_epi8_mask(vector_load(in), vector_load(in + 1));
#elif SIMD_BYTES == 32
    uint32_t low =
        (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(vector_load(in), vector_load(in + 1)));
    uint32_t high = (uint32_t)_mm256_movemask_epi8(
        _mm256_cmpeq_epi8(vector_load(in + 32), vector_load(in + 33)));
    return ~((uint64_t)high << 32 | low);
#else
    /* The product gathers one bit from each of eight bytes into its top byte. */
    uint64_t ends = 0;
    for (int i = 0; i < CACHE_LINE; i += SIMD_BYTES) {
        vector differ =
            (vector)((byte_vector)vector_load(in + i) != (byte_vector)vector_load(in + i + 1));
        for (int half = 0; half < 2; half++)
            ends |= ((uint64_t)differ[half] & 0x8040201008040201) * 0x0101010101010101 >>
                    56 << (i + 8 * half);
    }
    return ends;
#endif
}

/* Where a part's whole lines stop. The input's last byte has none after it, so it is in no line. */
static inline uint64_t end_of_lines(span part, uint64_t n) {
    uint64_t comparable = part.end - part.begin - (part.end == n && part.begin < n);
    return part.begin + comparable / CACHE_LINE * CACHE_LINE;
}

/* These take the position of a line, and its ends, of which there must be one. */
SIMD_INLINE uint64_t first_end(uint64_t line, uint64_t ends) {
    return line + (uint64_t)__builtin_ctzll(ends) + 1;
}

SIMD_INLINE uint64_t last_end(uint64_t line, uint64_t ends) {
    return line + CACHE_LINE - (uint64_t)__builtin_clzll(ends);
}

#endif
