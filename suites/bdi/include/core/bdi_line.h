/* Base-delta-immediate coding of one cache line (Pekhimenko et al., PACT 2012), for CPU and GPU.
 *
 * A line is `size` 32-bit words: 8 or 16. Its record is the part of the stream that stands for it:
 * see docs/library/bdi-format.md. Where `size` is a constant every loop here unrolls, and a GPU
 * thread keeps its line in registers. */
#ifndef RUNGS_CORE_BDI_LINE_H
#define RUNGS_CORE_BDI_LINE_H

#include "core/line_items.h"

/* The names by which BDI plugins know these parts of the frame. */
#define BDI_INLINE FRAME_INLINE
#define BDI_UNROLL FRAME_UNROLL
#define BDI_MAX_LINE_WORDS FRAME_MAX_LINE_WORDS
#define bdi_low_bytes frame_low_bytes
#define bdi_get frame_get
#define bdi_put frame_put
#define bdi_copy frame_copy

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

FRAME_INLINE int bdi_deltas_at(int width) {
    return BDI_BASE_AT + (width == 8 ? 2 : 1);
}

/* The length of a record. A number that is no code gets that of BDI_RAW. */
FRAME_INLINE uint32_t bdi_record_words(uint32_t code, int size) {
    uint32_t four_bits_each = size == 16 ? 0xaa6b7520 : 0x66475420;
    return code < BDI_RAW ? four_bits_each >> 4 * code & 15 : (uint32_t)size;
}

FRAME_INLINE uint64_t bdi_get_signed(const uint32_t *words, int index, int bytes) {
    uint64_t item = frame_get(words, index, bytes);
    return (uint64_t)(int64_t)(bytes == 1   ? (int8_t)item
                               : bytes == 2 ? (int16_t)item
                                            : (int32_t)item);
}

/* Zero if a difference, taken modulo 2^(8 * width), is a signed number of `delta` bytes. */
FRAME_INLINE uint32_t bdi_excess(uint64_t difference, int width, int delta) {
    uint32_t half = 1U << (8 * delta - 1), above = ~(2 * half - 1);
    if (width < 8)
        return (uint32_t)frame_low_bytes(((uint32_t)difference + half) & above, width);
    uint64_t raised = difference + half;
    return ((uint32_t)raised & above) | (uint32_t)(raised >> 32);
}

FRAME_INLINE bool bdi_is_small(uint64_t difference, int width, int delta) {
    return !bdi_excess(difference, width, delta);
}

/* bdi_base for BDI_B2D1, two words at a time: 32 separate ones would not stay in a GPU thread's
 * registers. A word is small if each bit of its high byte equals the bit below. */
FRAME_INLINE uint32_t bdi_base_of_pairs(const uint32_t *line, int size) {
    uint32_t pair = 0;
    FRAME_UNROLL
    for (int i = size - 1; i >= 0; i--)
        pair = (line[i] ^ line[i] << 1) & 0xff00ff00 ? line[i] : pair;
    return bdi_is_small(pair, 2, 1) ? pair >> 16 : pair & 0xffff;
}

/* The first word that is not small, or zero if all are. */
FRAME_INLINE uint64_t bdi_base(const uint32_t *line, int size, int width, int delta) {
    if (width == 2)
        return bdi_base_of_pairs(line, size);
    uint64_t base = 0;
    FRAME_UNROLL
    for (int i = 4 * size / width - 1; i >= 0; i--) {
        uint64_t word = frame_get(line, i, width);
        base = bdi_is_small(word, width, delta) ? base : word;
    }
    return base;
}

FRAME_INLINE bool bdi_fits(const uint32_t *line, int size, int width, int delta) {
    uint64_t base = bdi_base(line, size, width, delta);
    uint32_t misses = 0;
    FRAME_UNROLL
    for (int i = 0; i < 4 * size / width; i++) {
        uint64_t word = frame_get(line, i, width);
        uint32_t from_zero = bdi_excess(word, width, delta);
        uint32_t from_base = bdi_excess(word - base, width, delta);
        misses |= from_zero < from_base ? from_zero : from_base;
    }
    return !misses;
}

FRAME_INLINE bool bdi_repeats(const uint32_t *line, int size) {
    uint32_t differences = 0;
    FRAME_UNROLL
    for (int i = 2; i < size; i++)
        differences |= line[i] ^ line[i % 2];
    return !differences;
}

FRAME_INLINE uint32_t bdi_choose(const uint32_t *line, int size) {
    if (bdi_repeats(line, size))
        return line[0] | line[1] ? BDI_REPEAT8 : BDI_ZEROS;
#define BDI_TRY(code, width, delta)                                                                \
    if (bdi_fits(line, size, width, delta))                                                        \
        return code;
    BDI_DELTA_CODES(BDI_TRY)
#undef BDI_TRY
    return BDI_RAW;
}

FRAME_INLINE uint32_t bdi_pack_deltas(const uint32_t *line, int size, int width, int delta,
                                      uint32_t *record) {
    uint32_t own[FRAME_MAX_LINE_WORDS], mask = 0;
    uint64_t base = bdi_base(line, size, width, delta);
    FRAME_UNROLL
    for (int i = 0; i < 4 * size / width; i++) {
        uint64_t word = frame_get(line, i, width);
        bool uses_base = !bdi_is_small(word, width, delta);
        mask |= uses_base ? 1U << i : 0;
        frame_put(own + bdi_deltas_at(width), i, delta, uses_base ? word - base : word);
    }
    own[BDI_MASK_AT] = mask;
    frame_put(own + BDI_BASE_AT, 0, width, base);
    return frame_copy(own, record, bdi_deltas_at(width) + size * delta / width);
}

/* Writes the record of a line that fits `code`, and returns the sum of the record's words. */
FRAME_INLINE uint32_t bdi_pack(uint32_t code, const uint32_t *line, int size, uint32_t *record) {
    switch (code) {
    case BDI_ZEROS:
        return 0;
    case BDI_REPEAT8:
        return frame_copy(line, record, 2);
#define BDI_CASE(code, width, delta)                                                               \
    case code:                                                                                     \
        return bdi_pack_deltas(line, size, width, delta, record);
        BDI_DELTA_CODES(BDI_CASE)
#undef BDI_CASE
    default:
        return frame_copy(line, record, size);
    }
}

/* Word `index` of the line that a delta record stands for. */
FRAME_INLINE uint64_t bdi_word_of(const uint32_t *record, int index, int width, int delta) {
    uint64_t base = frame_get(record + BDI_BASE_AT, 0, width);
    return bdi_get_signed(record + bdi_deltas_at(width), index, delta) +
           (record[BDI_MASK_AT] & 1U << index ? base : 0);
}

FRAME_INLINE uint32_t bdi_unpack_deltas(const uint32_t *record, int size, int width, int delta,
                                        uint32_t *line) {
    uint32_t own[FRAME_MAX_LINE_WORDS];
    uint32_t sum = frame_copy(record, own, bdi_deltas_at(width) + size * delta / width);
    FRAME_UNROLL
    for (int i = 0; i < 4 * size / width; i++)
        frame_put(line, i, width, bdi_word_of(own, i, width, delta));
    return sum;
}

FRAME_INLINE uint32_t bdi_repeat(uint32_t low, uint32_t high, int size, uint32_t *line) {
    FRAME_UNROLL
    for (int i = 0; i < size; i++)
        line[i] = i % 2 ? high : low;
    return low + high;
}

/* Writes the line, and returns the sum of the record's words. */
FRAME_INLINE uint32_t bdi_unpack(uint32_t code, const uint32_t *record, int size, uint32_t *line) {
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
        return frame_copy(record, line, size);
    }
}

#endif
