/* What every codec does with a group of 32 lines: pads a short one, and sums its records. */
#ifndef RUNGS_CPU_LINES_GROUP_H
#define RUNGS_CPU_LINES_GROUP_H

#include <stdalign.h>

#include "core/line_frame.h"
#include "cpu/simd/vector.h"

typedef struct group_buffer {
    alignas(CACHE_LINE) uint32_t words[FRAME_GROUP_LINES * FRAME_MAX_LINE_WORDS];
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
    uint64_t bytes = FRAME_GROUP_LINES * line, first = group * bytes;
    if (first + bytes <= n)
        return in + first;
    return memcpy(memset(spare, 0, sizeof *spare), in + first, n - first);
}

SIMD_INLINE uint32_t checksum_of(const uint32_t *entry, const uint32_t *records, uint32_t length) {
    return sum_of_words(entry + FRAME_CODES_AT, FRAME_CODE_WORDS) + sum_of_words(records, length);
}

/* A group's records, or null unless they have that length, lie in the stream and have their sum. */
SIMD_INLINE const uint32_t *sound_records(const uint32_t *stream, uint64_t words, uint64_t group,
                                          uint64_t groups, uint32_t length) {
    const uint32_t *entry = stream + frame_entry_at(group);
    frame_extent extent = frame_extent_of(stream, words, group, groups);
    bool sound = frame_extent_is_inside(extent, words) && length == extent.end - extent.begin &&
                 entry[FRAME_CHECKSUM_AT] == checksum_of(entry, stream + extent.begin, length);
    return sound ? stream + extent.begin : NULL;
}

/* Completes an entry that has its codes, and returns `length`. */
SIMD_INLINE uint32_t seal_entry(uint32_t *entry, const uint32_t *records, uint64_t offset,
                                uint32_t length) {
    frame_put(entry + FRAME_OFFSET_AT, 0, 8, offset);
    entry[FRAME_CHECKSUM_AT] = checksum_of(entry, records, length);
    return length;
}

#endif
