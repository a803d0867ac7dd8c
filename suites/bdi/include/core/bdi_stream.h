/* The frame of a BDI stream: a header, a directory with an entry for each group of 32 lines, and
 * the lines' records. Positions and lengths are in 32-bit words. See docs/bdi-format.md. */
#ifndef RUNGS_CORE_BDI_STREAM_H
#define RUNGS_CORE_BDI_STREAM_H

#include "core/bdi_line.h"

enum { BDI_MAGIC = 0x49444252 /* "RBDI" */, BDI_VERSION = 1, BDI_GROUP_LINES = 32 };

enum { BDI_HEADER_WORDS = 5, BDI_SHAPE_AT = 1, BDI_LENGTH_AT = 2 };
enum { BDI_ENTRY_WORDS = 7, BDI_OFFSET_AT = 0, BDI_CHECKSUM_AT = 2, BDI_CODES_AT = 3 };
enum { BDI_CODES_PER_WORD = 8, BDI_CODE_WORDS = BDI_GROUP_LINES / BDI_CODES_PER_WORD };

/* No length up to this can make a count of bytes overflow. */
#define BDI_MAX_BYTES (UINT64_C(1) << 60)

RUNGS_INLINE bool bdi_is_shape(uint64_t n, uint32_t line) {
    return (line == 32 || line == 64) && n <= BDI_MAX_BYTES;
}

RUNGS_INLINE uint64_t bdi_groups(uint64_t n, uint32_t line) {
    return line == 64 ? ceil_div(n, BDI_GROUP_LINES * 64) : ceil_div(n, BDI_GROUP_LINES * 32);
}

/* Where a group's entry starts. The records start where one more entry would. */
RUNGS_INLINE uint64_t bdi_entry_at(uint64_t group) {
    return BDI_HEADER_WORDS + group * BDI_ENTRY_WORDS;
}

RUNGS_INLINE uint32_t bdi_code_of(const uint32_t *entry, uint32_t line) {
    return entry[BDI_CODES_AT + line / BDI_CODES_PER_WORD] >> line % BDI_CODES_PER_WORD * 4 & 15;
}

/* A line's share of its word of codes, and so of the checksum too. */
RUNGS_INLINE uint32_t bdi_placed_code(uint32_t code, uint32_t line) {
    return code << line % BDI_CODES_PER_WORD * 4;
}

RUNGS_INLINE void bdi_write_header(uint32_t *stream, uint64_t n, uint32_t line) {
    uint32_t shape = line << 16 | BDI_VERSION;
    stream[0] = BDI_MAGIC;
    stream[BDI_SHAPE_AT] = shape;
    bdi_put(stream + BDI_LENGTH_AT, 0, 8, n);
    stream[BDI_HEADER_WORDS - 1] = BDI_MAGIC + shape + (uint32_t)n + (uint32_t)(n >> 32);
}

/* Whether the header and the directory lie within the stream, so that they may be read. */
RUNGS_INLINE bool bdi_frame_fits(uint64_t words, uint64_t n, uint32_t line) {
    return n ? words >= bdi_entry_at(bdi_groups(n, line)) : words == BDI_HEADER_WORDS;
}

/* Whether this is the frame of n bytes in such lines. */
RUNGS_INLINE bool bdi_frame_is_sound(const uint32_t *stream, uint64_t words, uint64_t n,
                                     uint32_t line) {
    uint32_t expected[BDI_HEADER_WORDS];
    bdi_write_header(expected, n, line);
    bool sound = bdi_frame_fits(words, n, line);
    BDI_UNROLL
    for (int i = 0; i < BDI_HEADER_WORDS; i++)
        sound = sound && stream[i] == expected[i];
    return sound && (n == 0 || bdi_get(stream + bdi_entry_at(0) + BDI_OFFSET_AT, 0, 8) ==
                                   bdi_entry_at(bdi_groups(n, line)));
}

/* Where the directory says that a group's records are. */
typedef struct bdi_extent {
    uint64_t begin, end;
} bdi_extent;

RUNGS_INLINE bdi_extent bdi_extent_of(const uint32_t *stream, uint64_t words, uint64_t group,
                                      uint64_t groups) {
    const uint32_t *offset = stream + bdi_entry_at(group) + BDI_OFFSET_AT;
    bdi_extent extent = {bdi_get(offset, 0, 8),
                         group + 1 < groups ? bdi_get(offset + BDI_ENTRY_WORDS, 0, 8) : words};
    return extent;
}

/* No record may be read before this is known. */
RUNGS_INLINE bool bdi_extent_is_inside(bdi_extent extent, uint64_t words) {
    return extent.begin <= extent.end && extent.end <= words;
}

/* The `size` words from byte `first` of n bytes, at any address. Past their end are zeros. */
BDI_INLINE void bdi_load_line(const uint8_t *bytes, uint64_t n, uint64_t first, int size,
                              uint32_t *line) {
    if (first + 4 * size <= n && (uintptr_t)bytes % 4 == 0) {
        bdi_copy((const uint32_t *)(const void *)(bytes + first), line, size);
        return;
    }
    BDI_UNROLL
    for (int i = 0; i < 4 * size; i++)
        bdi_put(line, i, 1, first + i < n ? bytes[first + i] : 0);
}

BDI_INLINE void bdi_store_line(uint8_t *bytes, uint64_t n, uint64_t first, int size,
                               const uint32_t *line) {
    if (first + 4 * size <= n && (uintptr_t)bytes % 4 == 0) {
        bdi_copy(line, (uint32_t *)(void *)(bytes + first), size);
        return;
    }
    BDI_UNROLL
    for (int i = 0; i < 4 * size; i++)
        if (first + i < n)
            bytes[first + i] = (uint8_t)bdi_get(line, i, 1);
}

#endif
