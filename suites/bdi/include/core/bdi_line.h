/* Base-delta-immediate coding of one cache line (Pekhimenko et al., PACT 2012), for CPU and GPU.
 *
 * A line is `size` 32-bit words: 8 or 16. Its record is the part of the stream that stands for it:
 * see docs/bdi-format.md. Where `size` is a constant every loop here unrolls, and a GPU thread
 * keeps its line in registers. */
#ifndef RUNGS_CORE_BDI_LINE_H
#define RUNGS_CORE_BDI_LINE_H

#include "core/portable.h"

#ifdef __CUDACC__
#define BDI_INLINE RUNGS_INLINE
#else
#define BDI_INLINE RUNGS_INLINE __attribute__((always_inline))
#endif

#ifdef __CUDA_ARCH__
#define BDI_UNROLL _Pragma("unroll")
#else
#define BDI_UNROLL
#endif

enum { BDI_MAX_LINE_WORDS = 16 };

/* The stream stores these numbers. */
enum {
    BDI_ZEROS,
    BDI_REPEAT8,
    BDI_B8D1,
    BDI_B8D2,
    BDI_B8D4,
    BDI_B4D1,
    BDI_B4D2,
    BDI_B2D1,
    BDI_RAW
};

/* EACH(code, bytes in a word, bytes in a delta), in order of preference for either size of line. */
#define BDI_DELTA_CODES(EACH)                                                                      \
    EACH(BDI_B8D1, 8, 1)                                                                           \
    EACH(BDI_B4D1, 4, 1)                                                                           \
    EACH(BDI_B8D2, 8, 2)                                                                           \
    EACH(BDI_B2D1, 2, 1)                                                                           \
    EACH(BDI_B4D2, 4, 2)                                                                           \
    EACH(BDI_B8D4, 8, 4)

/* A delta record is the mask of the words that use the base, the base, and then the deltas. */
enum { BDI_MASK_AT = 0, BDI_BASE_AT = 1 };

BDI_INLINE int bdi_deltas_at(int width) {
    return BDI_BASE_AT + (width == 8 ? 2 : 1);
}

/* The length of a record. A number that is no code gets that of BDI_RAW. */
BDI_INLINE uint32_t bdi_record_words(uint32_t code, int size) {
    uint32_t four_bits_each = size == 16 ? 0xaa6b7520 : 0x66475420;
    return code < BDI_RAW ? four_bits_each >> 4 * code & 15 : (uint32_t)size;
}

BDI_INLINE uint64_t bdi_low_bytes(uint64_t value, int bytes) {
    return bytes == 8 ? value : value & ((UINT64_C(1) << 8 * bytes) - 1);
}

/* Item `index` of an array of little-endian numbers of `bytes` bytes. */
BDI_INLINE uint64_t bdi_get(const uint32_t *words, int index, int bytes) {
    const uint32_t *at = words + index * bytes / 4;
    if (bytes == 8)
        return (uint64_t)at[1] << 32 | at[0];
    return bdi_low_bytes(*at >> index * bytes % 4 * 8, bytes);
}

/* Items must be put in order: the first in each word clears the rest of it. */
BDI_INLINE void bdi_put(uint32_t *words, int index, int bytes, uint64_t value) {
    uint32_t *at = words + index * bytes / 4;
    int shift = index * bytes % 4 * 8;
    *at = (shift ? *at : 0) | (uint32_t)bdi_low_bytes(value, bytes) << shift;
    if (bytes == 8)
        at[1] = (uint32_t)(value >> 32);
}

BDI_INLINE uint64_t bdi_get_signed(const uint32_t *words, int index, int bytes) {
    uint64_t item = bdi_get(words, index, bytes);
    return (uint64_t)(int64_t)(bytes == 1   ? (int8_t)item
                               : bytes == 2 ? (int16_t)item
                                            : (int32_t)item);
}

/* Zero if a difference, taken modulo 2^(8 * width), is a signed number of `delta` bytes. */
BDI_INLINE uint32_t bdi_excess(uint64_t difference, int width, int delta) {
    uint32_t half = 1U << (8 * delta - 1), above = ~(2 * half - 1);
    if (width < 8)
        return (uint32_t)bdi_low_bytes(((uint32_t)difference + half) & above, width);
    uint64_t raised = difference + half;
    return ((uint32_t)raised & above) | (uint32_t)(raised >> 32);
}

BDI_INLINE bool bdi_is_small(uint64_t difference, int width, int delta) {
    return !bdi_excess(difference, width, delta);
}

/* bdi_base for BDI_B2D1, two words at a time: 32 separate ones would not stay in a GPU thread's
 * registers. A word is small if each bit of its high byte equals the bit below. */
BDI_INLINE uint32_t bdi_base_of_pairs(const uint32_t *line, int size) {
    uint32_t pair = 0;
    BDI_UNROLL
    for (int i = size - 1; i >= 0; i--)
        pair = (line[i] ^ line[i] << 1) & 0xff00ff00 ? line[i] : pair;
    return bdi_is_small(pair, 2, 1) ? pair >> 16 : pair & 0xffff;
}

/* The first word that is not small, or zero if all are. */
BDI_INLINE uint64_t bdi_base(const uint32_t *line, int size, int width, int delta) {
    if (width == 2)
        return bdi_base_of_pairs(line, size);
    uint64_t base = 0;
    BDI_UNROLL
    for (int i = 4 * size / width - 1; i >= 0; i--) {
        uint64_t word = bdi_get(line, i, width);
        base = bdi_is_small(word, width, delta) ? base : word;
    }
    return base;
}

BDI_INLINE bool bdi_fits(const uint32_t *line, int size, int width, int delta) {
    uint64_t base = bdi_base(line, size, width, delta);
    uint32_t misses = 0;
    BDI_UNROLL
    for (int i = 0; i < 4 * size / width; i++) {
        uint64_t word = bdi_get(line, i, width);
        uint32_t from_zero = bdi_excess(word, width, delta);
        uint32_t from_base = bdi_excess(word - base, width, delta);
        misses |= from_zero < from_base ? from_zero : from_base;
    }
    return !misses;
}

BDI_INLINE bool bdi_repeats(const uint32_t *line, int size) {
    uint32_t differences = 0;
    BDI_UNROLL
    for (int i = 2; i < size; i++)
        differences |= line[i] ^ line[i % 2];
    return !differences;
}

BDI_INLINE uint32_t bdi_choose(const uint32_t *line, int size) {
    if (bdi_repeats(line, size))
        return line[0] | line[1] ? BDI_REPEAT8 : BDI_ZEROS;
#define BDI_TRY(code, width, delta)                                                                \
    if (bdi_fits(line, size, width, delta))                                                        \
        return code;
    BDI_DELTA_CODES(BDI_TRY)
#undef BDI_TRY
    return BDI_RAW;
}

/* Returns the sum of the words, which is their part in the group's checksum. */
BDI_INLINE uint32_t bdi_copy(const uint32_t *from, uint32_t *to, int count) {
    uint32_t sum = 0;
    BDI_UNROLL
    for (int i = 0; i < count; i++)
        sum += to[i] = from[i];
    return sum;
}

BDI_INLINE uint32_t bdi_pack_deltas(const uint32_t *line, int size, int width, int delta,
                                    uint32_t *record) {
    uint32_t own[BDI_MAX_LINE_WORDS], mask = 0;
    uint64_t base = bdi_base(line, size, width, delta);
    BDI_UNROLL
    for (int i = 0; i < 4 * size / width; i++) {
        uint64_t word = bdi_get(line, i, width);
        bool uses_base = !bdi_is_small(word, width, delta);
        mask |= uses_base ? 1U << i : 0;
        bdi_put(own + bdi_deltas_at(width), i, delta, uses_base ? word - base : word);
    }
    own[BDI_MASK_AT] = mask;
    bdi_put(own + BDI_BASE_AT, 0, width, base);
    return bdi_copy(own, record, bdi_deltas_at(width) + size * delta / width);
}

/* Writes the record of a line that fits `code`, and returns the sum of the record's words. */
BDI_INLINE uint32_t bdi_pack(uint32_t code, const uint32_t *line, int size, uint32_t *record) {
    switch (code) {
    case BDI_ZEROS:
        return 0;
    case BDI_REPEAT8:
        return bdi_copy(line, record, 2);
#define BDI_CASE(code, width, delta)                                                               \
    case code:                                                                                     \
        return bdi_pack_deltas(line, size, width, delta, record);
        BDI_DELTA_CODES(BDI_CASE)
#undef BDI_CASE
    default:
        return bdi_copy(line, record, size);
    }
}

/* Word `index` of the line that a delta record stands for. */
BDI_INLINE uint64_t bdi_word_of(const uint32_t *record, int index, int width, int delta) {
    uint64_t base = bdi_get(record + BDI_BASE_AT, 0, width);
    return bdi_get_signed(record + bdi_deltas_at(width), index, delta) +
           (record[BDI_MASK_AT] & 1U << index ? base : 0);
}

BDI_INLINE uint32_t bdi_unpack_deltas(const uint32_t *record, int size, int width, int delta,
                                      uint32_t *line) {
    uint32_t own[BDI_MAX_LINE_WORDS];
    uint32_t sum = bdi_copy(record, own, bdi_deltas_at(width) + size * delta / width);
    BDI_UNROLL
    for (int i = 0; i < 4 * size / width; i++)
        bdi_put(line, i, width, bdi_word_of(own, i, width, delta));
    return sum;
}

BDI_INLINE uint32_t bdi_repeat(uint32_t low, uint32_t high, int size, uint32_t *line) {
    BDI_UNROLL
    for (int i = 0; i < size; i++)
        line[i] = i % 2 ? high : low;
    return low + high;
}

/* Writes the line, and returns the sum of the record's words. */
BDI_INLINE uint32_t bdi_unpack(uint32_t code, const uint32_t *record, int size, uint32_t *line) {
    switch (code) {
    case BDI_ZEROS:
        return bdi_repeat(0, 0, size, line);
    case BDI_REPEAT8:
        return bdi_repeat(record[0], record[1], size, line);
#define BDI_CASE(code, width, delta)                                                               \
    case code:                                                                                     \
        return bdi_unpack_deltas(record, size, width, delta, line);
        BDI_DELTA_CODES(BDI_CASE)
#undef BDI_CASE
    default:
        return bdi_copy(record, line, size);
    }
}

#endif
