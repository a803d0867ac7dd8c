/* Coding a group of 32 lines, with the lines.h of this file's instruction set. */
#ifndef RUNGS_CPU_BDI_GROUPS_H
#define RUNGS_CPU_BDI_GROUPS_H

#include "core/bdi_stream.h"
#include "cpu/bdi/lines.h"
#include "cpu/lines/group.h"

/* Calls a function with its last argument, the words in a line, as a constant. */
#define WITH_LINE_SIZE(line, function, ...)                                                        \
    ((line) == 64 ? function(__VA_ARGS__, 16) : function(__VA_ARGS__, 8))

/* Writes the entry's codes, and returns the length of the records. */
SIMD_INLINE uint32_t choose_group(const uint8_t *lines, uint32_t *entry, int size) {
    uint32_t codes[FRAME_CODE_WORDS] = {0}, length = 0;
    for (uint32_t i = 0; i < FRAME_GROUP_LINES; i++) {
        uint32_t code = line_choose(lines + 4 * size * i, size);
        codes[i / FRAME_CODES_PER_WORD] |= frame_placed_code(code, i);
        length += bdi_record_words(code, size);
    }
    memcpy(entry + FRAME_CODES_AT, codes, sizeof codes);
    return length;
}

/* Given an entry's codes, writes the records that belong at `offset`. Returns their length. */
SIMD_INLINE uint32_t pack_group(const uint8_t *lines, uint32_t *entry, uint32_t *records,
                                uint64_t offset, int size) {
    uint32_t length = 0;
    for (uint32_t i = 0; i < FRAME_GROUP_LINES; i++) {
        uint32_t code = frame_code_of(entry, i);
        line_pack(code, lines + 4 * size * i, size, records + length);
        length += bdi_record_words(code, size);
    }
    return seal_entry(entry, records, offset, length);
}

/* Writes all 32 lines, or returns false if the group is damaged. The frame must be sound. */
SIMD_INLINE bool unpack_group(const uint32_t *stream, uint64_t words, uint64_t group,
                              uint64_t groups, uint8_t *lines, int size) {
    const uint32_t *entry = stream + frame_entry_at(group);
    frame_extent extent = frame_extent_of(stream, words, group, groups);
    if (!frame_extent_is_inside(extent, words))
        return false;
    const uint32_t *records = stream + extent.begin;
    uint32_t length = 0;
    for (uint32_t i = 0; i < FRAME_GROUP_LINES; i++) {
        uint32_t code = frame_code_of(entry, i), at = length;
        length += bdi_record_words(code, size);
        if (code > BDI_RAW || length > extent.end - extent.begin)
            return false;
        line_unpack(code, records + at, size, lines + 4 * size * i);
    }
    return length == extent.end - extent.begin &&
           entry[FRAME_CHECKSUM_AT] == checksum_of(entry, records, length);
}

#endif
