/* Finding where runs end, a line of 64 bytes at a time. */
#ifndef RUNGS_CPU_RLE_ENCODE_ENDS_H
#define RUNGS_CPU_RLE_ENCODE_ENDS_H

#include "cpu/rle-encode/runs.h"
#include "cpu/simd/vector.h"

enum { LINE = CACHE_LINE / sizeof(elem) }; /* elements */

/* ELEM_OP(_mm512_cmpneq_epi, _mask) is _mm512_cmpneq_epi8_mask for bytes, and so on. */
#define ELEM_OP(before, after) ELEM_OP_EXPAND(before, ELEM_BITS, after)
#define ELEM_OP_EXPAND(before, bits, after) ELEM_OP_JOIN(before, bits, after)
#define ELEM_OP_JOIN(before, bits, after) before##bits##after

/* Bit i is set where in[i] differs from in[i + 1]. This reads one element past the line. */
SIMD_INLINE uint64_t ends_in_line(const elem *in) {
#if SIMD_BYTES == 64
    return MASK_BITS(ELEM_OP(_mm512_cmpneq_epi, _mask)(vector_load(in), vector_load(in + 1)));
#elif SIMD_BYTES == 32
    vector low = ELEM_OP(_mm256_cmpeq_epi, )(vector_load(in), vector_load(in + 1));
    vector high =
        ELEM_OP(_mm256_cmpeq_epi, )(vector_load(in + LINE / 2), vector_load(in + LINE / 2 + 1));
    if (sizeof(elem) == 1)
        return ~((uint64_t)_mm256_movemask_epi8(high) << 32 | (uint32_t)_mm256_movemask_epi8(low));
    /* Packed into one vector, each element has half its width. */
    vector same = _mm256_permute4x64_epi64(_mm256_packs_epi16(low, high), 0xd8);
    if (sizeof(elem) == 2)
        return ~(uint32_t)_mm256_movemask_epi8(same);
    if (sizeof(elem) == 4)
        return (uint16_t)~_mm_movemask_epi8(
            _mm_packs_epi16(_mm256_castsi256_si128(same), _mm256_extracti128_si256(same, 1)));
    return (uint8_t)~_mm256_movemask_ps(_mm256_castsi256_ps(same));
#elif ELEM_BITS > 8
    uint64_t ends = 0;
    for (int i = LINE - 1; i >= 0; i--)
        ends = 2 * ends + (in[i] != in[i + 1]);
    return ends;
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

/* Where a part's whole lines stop. The input's last element has none after it, so it is in no line.
 */
static inline uint64_t end_of_lines(span part, uint64_t n) {
    uint64_t comparable = part.end - part.begin - (part.end == n && part.begin < n);
    return part.begin + comparable / LINE * LINE;
}

/* These take the position of a line, and its ends, of which there must be one. */
SIMD_INLINE uint64_t first_end(uint64_t line, uint64_t ends) {
    return line + (uint64_t)__builtin_ctzll(ends) + 1;
}

SIMD_INLINE uint64_t last_end(uint64_t line, uint64_t ends) {
    return line + 64 - (uint64_t)__builtin_clzll(ends);
}

#endif
