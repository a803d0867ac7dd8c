/* Coding a group of 32 lines, with the lines.h of this file's instruction set. */
#ifndef RUNGS_CPU_BDI_GROUPS_H
#define RUNGS_CPU_BDI_GROUPS_H

#include <stdalign.h>

#include "core/bdi_stream.h"
#include "cpu/bdi/lines.h"

/* Calls a function with its last argument, the words in a line, as a constant. */
#define WITH_LINE_SIZE(line, function, ...)                                                        \
    ((line) == 64 ? function(__VA_ARGS__, 16) : function(__VA_ARGS__, 8))

typedef struct group_buffer {
    alignas(CACHE_LINE) uint32_t words[BDI_GROUP_LINES * BDI_MAX_LINE_WORDS];
    char junk[CACHE_LINE]; /* which writer_copy may read */
} group_buffer;

SIMD_INLINE uint32_t sum_of_words(const uint32_t *words, size_t count) {
    word_vector sums = {0};
    uint32_t sum = 0;
    size_t i = 0;
    for (; i + SIMD_BYTES / 4 <= count; i += SIMD_BYTES / 4)
        sums += (word_vector)vector_load(words + i);
#if SIMD_BYTES == 64
    sums += (word_vector)_mm512_maskz_loadu_epi32((__mmask16)((1U << (count - i)) - 1), words + i);
#else
    for (; i < count; i++)
        sum += words[i];
#endif
    for (i = 0; i < SIMD_BYTES / 4; i++)
        sum += sums[i];
    return sum;
}

/* A group's lines: where they lie, or for a last one that is short, a copy padded with zeros. */
SIMD_INLINE const uint8_t *lines_of(const uint8_t *in, uint64_t n, uint64_t group, uint32_t line,
                                    group_buffer *spare) {
    uint64_t bytes = BDI_GROUP_LINES * line, first = group * bytes;
    if (first + bytes <= n)
        return in + first;
    return memcpy(memset(spare, 0, sizeof *spare), in + first, n - first);
}

/* Writes the entry's codes, and returns the length of the records. */
SIMD_INLINE uint32_t choose_group(const uint8_t *lines, uint32_t *entry, int size) {
    uint32_t codes[BDI_CODE_WORDS] = {0}, length = 0;
    for (uint32_t i = 0; i < BDI_GROUP_LINES; i++) {
        uint32_t code = line_choose(lines + 4 * size * i, size);
        codes[i / BDI_CODES_PER_WORD] |= bdi_placed_code(code, i);
        length += bdi_record_words(code, size);
    }
    memcpy(entry + BDI_CODES_AT, codes, sizeof codes);
    return length;
}

SIMD_INLINE uint32_t checksum_of(const uint32_t *entry, const uint32_t *records, uint32_t length) {
    return sum_of_words(entry + BDI_CODES_AT, BDI_CODE_WORDS) + sum_of_words(records, length);
}

/* Completes an entry that has its codes, and returns `length`. */
SIMD_INLINE uint32_t seal_entry(uint32_t *entry, const uint32_t *records, uint64_t offset,
                                uint32_t length) {
    bdi_put(entry + BDI_OFFSET_AT, 0, 8, offset);
    entry[BDI_CHECKSUM_AT] = checksum_of(entry, records, length);
    return length;
}

/* Given an entry's codes, writes the records that belong at `offset`. Returns their length. */
SIMD_INLINE uint32_t pack_group(const uint8_t *lines, uint32_t *entry, uint32_t *records,
                                uint64_t offset, int size) {
    uint32_t length = 0;
    for (uint32_t i = 0; i < BDI_GROUP_LINES; i++) {
        uint32_t code = bdi_code_of(entry, i);
        line_pack(code, lines + 4 * size * i, size, records + length);
        length += bdi_record_words(code, size);
    }
    return seal_entry(entry, records, offset, length);
}

/* Writes all 32 lines, or returns false if the group is damaged. The frame must be sound. */
SIMD_INLINE bool unpack_group(const uint32_t *stream, uint64_t words, uint64_t group,
                              uint64_t groups, uint8_t *lines, int size) {
    const uint32_t *entry = stream + bdi_entry_at(group);
    bdi_extent extent = bdi_extent_of(stream, words, group, groups);
    if (!bdi_extent_is_inside(extent, words))
        return false;
    const uint32_t *records = stream + extent.begin;
    uint32_t length = 0;
    for (uint32_t i = 0; i < BDI_GROUP_LINES; i++) {
        uint32_t code = bdi_code_of(entry, i), at = length;
        length += bdi_record_words(code, size);
        if (code > BDI_RAW || length > extent.end - extent.begin)
            return false;
        line_unpack(code, records + at, size, lines + 4 * size * i);
    }
    return length == extent.end - extent.begin &&
           entry[BDI_CHECKSUM_AT] == checksum_of(entry, records, length);
}

#endif
