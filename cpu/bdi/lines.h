/* line_choose, line_pack and line_unpack: core/bdi_line.h for a line at any address, in AVX2
 * where the file is compiled for that or better. A line is then one or two registers, and every
 * word of it is tested at once. */
#ifndef RUNGS_CPU_BDI_LINES_H
#define RUNGS_CPU_BDI_LINES_H

#include "core/bdi_line.h"
#include "cpu/simd/vector.h"

#if SIMD_BYTES == 16

SIMD_INLINE uint32_t line_choose(const uint8_t *line, int size) {
    uint32_t words[FRAME_MAX_LINE_WORDS];
    return bdi_choose(memcpy(words, line, 4 * (size_t)size), size);
}

SIMD_INLINE void line_pack(uint32_t code, const uint8_t *line, int size, uint32_t *record) {
    uint32_t words[FRAME_MAX_LINE_WORDS];
    bdi_pack(code, memcpy(words, line, 4 * (size_t)size), size, record);
}

SIMD_INLINE void line_unpack(uint32_t code, const uint32_t *record, int size, uint8_t *line) {
    uint32_t words[FRAME_MAX_LINE_WORDS];
    bdi_unpack(code, record, size, words);
    memcpy(line, words, 4 * (size_t)size);
}

#else

/* BY_WIDTH(4, add, a, b) is _mm256_add_epi32(a, b). */
#define BY_WIDTH(width, name, a, b)                                                                \
    ((width) == 8   ? _mm256_##name##_epi64(a, b)                                                  \
     : (width) == 4 ? _mm256_##name##_epi32(a, b)                                                  \
                    : _mm256_##name##_epi16(a, b))

SIMD_INLINE __m256i half_of(const uint8_t *line, int half) {
    return _mm256_loadu_si256((const void *)(line + 32 * half));
}

SIMD_INLINE __m256i in_every_word(uint64_t value, int width) {
    return width == 8   ? _mm256_set1_epi64x((long long)value)
           : width == 4 ? _mm256_set1_epi32((int)value)
                        : _mm256_set1_epi16((short)value);
}

/* All ones in each word that is a signed number of `delta` bytes. */
SIMD_INLINE __m256i small_words(__m256i words, int width, int delta) {
    uint64_t half = UINT64_C(1) << (8 * delta - 1);
    __m256i excess =
        BY_WIDTH(width, add, words, in_every_word(half, width)) & in_every_word(-2 * half, width);
    return BY_WIDTH(width, cmpeq, excess, _mm256_setzero_si256());
}

/* A bit for each byte of each word that is not within `delta` bytes of `from`. */
SIMD_INLINE uint64_t far_bytes(const uint8_t *line, int size, int width, int delta, uint64_t from) {
    uint64_t far = 0;
    for (int half = 0; half < size / 8; half++) {
        __m256i differences = BY_WIDTH(width, sub, half_of(line, half), in_every_word(from, width));
        far |= (uint64_t) ~(uint32_t)_mm256_movemask_epi8(small_words(differences, width, delta))
               << 32 * half;
    }
    return far;
}

SIMD_INLINE uint64_t first_word_among(const uint8_t *line, uint64_t bytes, int width) {
    uint64_t word = 0;
    memcpy(&word, line + _tzcnt_u64(bytes) % 64, (size_t)width);
    return bytes ? word : 0;
}

SIMD_INLINE bool line_fits(const uint8_t *line, int size, int width, int delta) {
    uint64_t far = far_bytes(line, size, width, delta, 0);
    return !(far & far_bytes(line, size, width, delta, first_word_among(line, far, width)));
}

SIMD_INLINE bool line_repeats(const uint8_t *line, int size) {
    __m256i differences = (half_of(line, 0) ^ in_every_word(first_word_among(line, 1, 8), 8)) |
                          (half_of(line, 0) ^ half_of(line, size / 16));
    return _mm256_testz_si256(differences, differences);
}

SIMD_INLINE uint32_t line_choose(const uint8_t *line, int size) {
    if (line_repeats(line, size))
        return first_word_among(line, 1, 8) ? BDI_REPEAT8 : BDI_ZEROS;
#define TRY(code, width, delta)                                                                    \
    if (line_fits(line, size, width, delta))                                                       \
        return code;
    BDI_DELTA_CODES(TRY)
#undef TRY
    return BDI_RAW;
}

/* Writes the low `delta` bytes of each word, side by side. */
SIMD_INLINE void store_narrowed(uint8_t *to, __m256i words, int width, int delta) {
    size_t kept = 16 / (size_t)width * (size_t)delta;
    uint64_t sources = 0;
    for (int i = 0; i < (int)kept; i++)
        sources |= (uint64_t)(i / delta * width + i % delta) << 8 * i;
    __m256i gathered = _mm256_shuffle_epi8(words, in_every_word(sources, 8));
    memcpy(to, &(long long){gathered[0]}, kept);
    memcpy(to + kept, &(long long){gathered[2]}, kept);
}

SIMD_INLINE void pack_deltas(const uint8_t *line, int size, int width, int delta,
                             uint32_t *record) {
    uint64_t far = far_bytes(line, size, width, delta, 0),
             base = first_word_among(line, far, width);
    uint64_t first_byte_of_each = UINT64_MAX / ((1U << width) - 1);
    record[BDI_MASK_AT] = (uint32_t)_pext_u64(far, first_byte_of_each);
    frame_put(record + BDI_BASE_AT, 0, width, base);
    for (int half = 0; half < size / 8; half++) {
        __m256i words = half_of(line, half);
        __m256i bases = ~small_words(words, width, delta) & in_every_word(base, width);
        store_narrowed((uint8_t *)(record + bdi_deltas_at(width)) + half * 32 / width * delta,
                       BY_WIDTH(width, sub, words, bases), width, delta);
    }
}

SIMD_INLINE void line_pack(uint32_t code, const uint8_t *line, int size, uint32_t *record) {
    switch (code) {
    case BDI_ZEROS:
        break;
    case BDI_REPEAT8:
        memcpy(record, line, 8);
        break;
#define CASE(code, width, delta)                                                                   \
    case code:                                                                                     \
        pack_deltas(line, size, width, delta, record);                                             \
        break;
        BDI_DELTA_CODES(CASE)
#undef CASE
    default:
        memcpy(record, line, 4 * (size_t)size);
    }
}

SIMD_INLINE __m256i load_widened(const uint8_t *from, int width, int delta) {
    long long bits[2] = {0, 0};
    memcpy(bits, from, 32 / (size_t)width * (size_t)delta);
    __m128i deltas = {bits[0], bits[1]};
    if (width == 8)
        return delta == 1   ? _mm256_cvtepi8_epi64(deltas)
               : delta == 2 ? _mm256_cvtepi16_epi64(deltas)
                            : _mm256_cvtepi32_epi64(deltas);
    if (width == 4)
        return delta == 1 ? _mm256_cvtepi8_epi32(deltas) : _mm256_cvtepi16_epi32(deltas);
    return _mm256_cvtepi8_epi16(deltas);
}

/* All ones in word i if bit i of the mask is set. */
SIMD_INLINE __m256i words_in(uint32_t mask, int width) {
    __m256i bits = width == 8   ? _mm256_setr_epi64x(1, 2, 4, 8)
                   : width == 4 ? _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128)
                                : _mm256_setr_epi16(1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024,
                                                    2048, 4096, 8192, 16384, INT16_MIN);
    return BY_WIDTH(width, cmpeq, in_every_word(mask, width) & bits, bits);
}

SIMD_INLINE void unpack_deltas(const uint32_t *record, int size, int width, int delta,
                               uint8_t *line) {
    __m256i base = in_every_word(frame_get(record + BDI_BASE_AT, 0, width), width);
    for (int half = 0; half < size / 8; half++) {
        int first = half * 32 / width;
        __m256i deltas = load_widened(
            (const uint8_t *)(record + bdi_deltas_at(width)) + first * delta, width, delta);
        __m256i bases = base & words_in(record[BDI_MASK_AT] >> first, width);
        _mm256_storeu_si256((void *)(line + 32 * half), BY_WIDTH(width, add, bases, deltas));
    }
}

SIMD_INLINE void line_unpack(uint32_t code, const uint32_t *record, int size, uint8_t *line) {
    switch (code) {
    case BDI_ZEROS:
    case BDI_REPEAT8:
        for (int half = 0; half < size / 8; half++)
            _mm256_storeu_si256((void *)(line + 32 * half),
                                in_every_word(code == BDI_ZEROS ? 0 : frame_get(record, 0, 8), 8));
        break;
#define CASE(code, width, delta)                                                                   \
    case code:                                                                                     \
        unpack_deltas(record, size, width, delta, line);                                           \
        break;
        BDI_DELTA_CODES(CASE)
#undef CASE
    default:
        memcpy(line, record, 4 * (size_t)size);
    }
}

#endif
#endif
