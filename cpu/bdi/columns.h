/* Testing lines of 32 bytes eight at a time, in AVX-512. One such line would leave half of a
 * register idle. So they are transposed, and each line has one 8-byte lane of four registers. */
#ifndef RUNGS_CPU_BDI_COLUMNS_H
#define RUNGS_CPU_BDI_COLUMNS_H

#include "core/bdi_stream.h"
#include "cpu/bdi/wide_lines.h"

enum { COLUMNS = 4, BATCH_LINES = 8, BATCHES = FRAME_GROUP_LINES / BATCH_LINES };

typedef struct columns {
    vector of[BATCHES][COLUMNS];
} columns;

SIMD_INLINE void columns_load(columns *group, const uint8_t *lines) {
    const vector order[2] = {{0, 4, 8, 12, 1, 5, 9, 13}, {2, 6, 10, 14, 3, 7, 11, 15}};
    for (int batch = 0; batch < BATCHES; batch++, lines += COLUMNS * SIMD_BYTES) {
        for (int half = 0; half < 2; half++) {
            vector early =
                _mm512_permutex2var_epi64(vector_load(lines), order[half], vector_load(lines + 64));
            vector late = _mm512_permutex2var_epi64(vector_load(lines + 128), order[half],
                                                    vector_load(lines + 192));
            group->of[batch][2 * half] = _mm512_shuffle_i64x2(early, late, 0x44);
            group->of[batch][2 * half + 1] = _mm512_shuffle_i64x2(early, late, 0xee);
        }
    }
}

/* These return a bit for each line. */
SIMD_INLINE uint32_t columns_that_repeat(const columns *group) {
    uint32_t found = 0;
    for (int batch = 0; batch < BATCHES; batch++) {
        const vector *x = group->of[batch];
        vector differences = (x[0] ^ x[1]) | (x[0] ^ x[2]) | (x[0] ^ x[3]);
        found |= (uint32_t)MASK_BITS(_mm512_testn_epi64_mask(differences, differences))
                 << BATCH_LINES * batch;
    }
    return found;
}

SIMD_INLINE uint32_t batch_that_fits(const vector x[COLUMNS], int width, int delta) {
    vector above = spread(UINT64_MAX << 8 * delta, width), words[COLUMNS], misses = {0};
    for (int i = 0; i < COLUMNS; i++)
        words[i] = raised(x[i], width, delta);
    /* The first 8 bytes that hold a far word, and then by halves the first such word in them. */
    vector base = words[COLUMNS - 1];
    for (int i = COLUMNS - 2; i >= 0; i--)
        base = _mm512_mask_mov_epi64(base, _mm512_test_epi64_mask(words[i], above), words[i]);
    for (int half = 4; half >= width; half /= 2) {
        __mmask8 later = _mm512_testn_epi64_mask(base, above & ((1LL << 8 * half) - 1));
        base = _mm512_mask_srli_epi64(base, later, base, 8 * half);
    }
    if (width < 8)
        base = _mm512_shuffle_epi8(base, (vector)(byte_numbers() & (uint8_t)(8 + width - 1)));
    base = WIDE(width, sub, base, raised((vector){0}, width, delta));
    for (int i = 0; i < COLUMNS; i++)
        misses |=
            WIDE(width, maskz_sub, too_large(UINT32_MAX, words[i], width, delta), words[i], base);
    return MASK_BITS(_mm512_testn_epi64_mask(misses, above));
}

SIMD_INLINE uint32_t columns_that_fit(const columns *group, uint32_t among, int width, int delta) {
    uint32_t found = 0;
#pragma GCC unroll 1
    for (int batch = 0; among && batch < BATCHES; batch++)
        found |= batch_that_fits(group->of[batch], width, delta) << BATCH_LINES * batch;
    return found & among;
}

#endif
