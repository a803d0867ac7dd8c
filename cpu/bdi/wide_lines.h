/* The delta encodings of lines.h in AVX-512, where a line is one register and a comparison gives
 * the record's mask. A line of 32 bytes has zeros after it, which are near zero in any encoding. */
#ifndef RUNGS_CPU_BDI_WIDE_LINES_H
#define RUNGS_CPU_BDI_WIDE_LINES_H

#include "cpu/bdi/lines.h"

#define WIDE(width, name, ...)                                                                     \
    ((width) == 8   ? _mm512_##name##_epi64(__VA_ARGS__)                                           \
     : (width) == 4 ? _mm512_##name##_epi32(__VA_ARGS__)                                           \
                    : _mm512_##name##_epi16(__VA_ARGS__))

SIMD_INLINE vector load_bytes(const void *from, int bytes) {
    if (bytes == 64)
        return vector_load(from);
    if (bytes == 32)
        return _mm512_zextsi256_si512(half_of(from, 0));
    __m128i few;
    if (bytes == 16)
        few = _mm_loadu_si128(from);
    else
        few = bytes == 8 ? _mm_loadl_epi64(from) : _mm_cvtsi32_si128((int)*(const uint32_t *)from);
    return _mm512_zextsi128_si512(few);
}

SIMD_INLINE void store_bytes(void *to, vector x, int bytes) {
    if (bytes == 64)
        vector_store(to, x);
    else if (bytes == 32)
        _mm256_storeu_si256(to, _mm512_castsi512_si256(x));
    else if (bytes == 16)
        _mm_storeu_si128(to, _mm512_castsi512_si128(x));
    else
        memcpy(to, &(long long){x[0]}, (size_t)bytes);
}

SIMD_INLINE vector spread(uint64_t value, int width) {
    return width == 8   ? _mm512_set1_epi64((long long)value)
           : width == 4 ? _mm512_set1_epi32((int)value)
                        : _mm512_set1_epi16((short)value);
}

/* A word that is a signed number of `delta` bytes is, once raised, an unsigned one. */
SIMD_INLINE vector raised(vector words, int width, int delta) {
    return WIDE(width, add, words, spread(UINT64_C(1) << (8 * delta - 1), width));
}

SIMD_INLINE uint32_t too_large(uint32_t among, vector words, int width, int delta) {
    vector above = spread(UINT64_MAX << 8 * delta, width);
    return width == 8   ? MASK_BITS(_mm512_mask_test_epi64_mask((__mmask8)among, words, above))
           : width == 4 ? MASK_BITS(_mm512_mask_test_epi32_mask((__mmask16)among, words, above))
                        : _mm512_mask_test_epi16_mask(among, words, above);
}

/* Any word, if none is far. */
SIMD_INLINE uint64_t first_far_word(const uint8_t *line, int size, uint32_t far, int width) {
    uint64_t word = 0;
    memcpy(&word, line + (size_t)_tzcnt_u32(far) % (4 * size / width) * width, (size_t)width);
    return word;
}

SIMD_INLINE bool wide_line_fits(const uint8_t *line, int size, int width, int delta) {
    vector words = raised(load_bytes(line, 4 * size), width, delta);
    uint32_t far = too_large(UINT32_MAX, words, width, delta);
    vector base = spread(first_far_word(line, size, far, width), width);
    return !too_large(far, WIDE(width, sub, words, base), width, delta);
}

SIMD_INLINE void wide_pack_deltas(const uint8_t *line, int size, int width, int delta,
                                  uint32_t *record) {
    vector words = load_bytes(line, 4 * size);
    uint32_t far = too_large(UINT32_MAX, raised(words, width, delta), width, delta);
    uint64_t base = first_far_word(line, size, far, width) & -(uint64_t)(far != 0);
    byte_vector sources =
        byte_numbers() / (uint8_t)delta * (uint8_t)width + byte_numbers() % (uint8_t)delta;
    vector deltas = WIDE(width, mask_sub, words, far, words, spread(base, width));
    record[BDI_MASK_AT] = far;
    memcpy(record + BDI_BASE_AT, &base, width == 8 ? 8 : 4);
    store_bytes(record + bdi_deltas_at(width), _mm512_permutexvar_epi8((vector)sources, deltas),
                4 * size / width * delta);
}

SIMD_INLINE void wide_unpack_deltas(const uint32_t *record, int size, int width, int delta,
                                    uint8_t *line) {
    vector narrow = load_bytes(record + bdi_deltas_at(width), 4 * size / width * delta);
    __m128i few = _mm512_castsi512_si128(narrow);
    __m256i many = _mm512_castsi512_si256(narrow);
    vector deltas = width == 2 ? _mm512_cvtepi8_epi16(many)
                    : width == 4
                        ? (delta == 1 ? _mm512_cvtepi8_epi32(few) : _mm512_cvtepi16_epi32(many))
                    : delta == 1 ? _mm512_cvtepi8_epi64(few)
                    : delta == 2 ? _mm512_cvtepi16_epi64(few)
                                 : _mm512_cvtepi32_epi64(many);
    uint64_t base = 0;
    memcpy(&base, record + BDI_BASE_AT, (size_t)width);
    store_bytes(line,
                WIDE(width, mask_add, deltas, record[BDI_MASK_AT], deltas, spread(base, width)),
                4 * size);
}

#endif
