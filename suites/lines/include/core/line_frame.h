/* The frame that every line codec's stream has: a header, a directory with an entry for each group
 * of 32 lines, and the lines' records. An entry gives each line a code of four bits, from which its
 * codec knows the length of its record. Positions and lengths are in 32-bit words, and `magic` is
 * the header's first word, which names the codec. See docs/library/line-streams.md. */
#ifndef RUNGS_CORE_LINE_FRAME_H
#define RUNGS_CORE_LINE_FRAME_H

#include "core/line_items.h"

enum { FRAME_VERSION = 1, FRAME_GROUP_LINES = 32 };
enum { BDI_MAGIC = 0x49444252 /* "RBDI" */ };
enum { FPC_MAGIC = 0x43504652 /* "RFPC" */, CPACK_MAGIC = 0x4b504352 /* "RCPK" */ };

enum { FRAME_HEADER_WORDS = 5, FRAME_SHAPE_AT = 1, FRAME_LENGTH_AT = 2 };
enum { FRAME_ENTRY_WORDS = 7, FRAME_OFFSET_AT = 0, FRAME_CHECKSUM_AT = 2, FRAME_CODES_AT = 3 };
enum { FRAME_CODES_PER_WORD = 8, FRAME_CODE_WORDS = FRAME_GROUP_LINES / FRAME_CODES_PER_WORD };

/* No length up to this can make a count of bytes overflow. */
#define FRAME_MAX_BYTES (UINT64_C(1) << 60)

RUNGS_INLINE bool frame_is_shape(uint64_t n, uint32_t line) {
    return (line == 32 || line == 64) && n <= FRAME_MAX_BYTES;
}

RUNGS_INLINE uint64_t frame_groups(uint64_t n, uint32_t line) {
    return line == 64 ? ceil_div(n, FRAME_GROUP_LINES * 64) : ceil_div(n, FRAME_GROUP_LINES * 32);
}

/* Where a group's entry starts. The records start where one more entry would. */
RUNGS_INLINE uint64_t frame_entry_at(uint64_t group) {
    return FRAME_HEADER_WORDS + group * FRAME_ENTRY_WORDS;
}

/* The most words that a stream can take, or 0 if n or line is not allowed. */
RUNGS_INLINE uint64_t frame_bound(uint64_t n, uint32_t line) {
    return frame_is_shape(n, line) ? frame_entry_at(frame_groups(n, line)) + round_up(n, line) / 4
                                   : 0;
}

RUNGS_INLINE uint32_t frame_code_of(const uint32_t *entry, uint32_t line) {
    return entry[FRAME_CODES_AT + line / FRAME_CODES_PER_WORD] >> line % FRAME_CODES_PER_WORD * 4 &
           15;
}

/* A line's share of its word of codes, and so of the checksum too. */
RUNGS_INLINE uint32_t frame_placed_code(uint32_t code, uint32_t line) {
    return code << line % FRAME_CODES_PER_WORD * 4;
}

RUNGS_INLINE void frame_write_header(uint32_t magic, uint32_t *stream, uint64_t n, uint32_t line) {
    uint32_t shape = line << 16 | FRAME_VERSION;
    stream[0] = magic;
    stream[FRAME_SHAPE_AT] = shape;
    frame_put(stream + FRAME_LENGTH_AT, 0, 8, n);
    stream[FRAME_HEADER_WORDS - 1] = magic + shape + (uint32_t)n + (uint32_t)(n >> 32);
}

/* Whether the header and the directory lie within the stream, so that they may be read. */
RUNGS_INLINE bool frame_fits(uint64_t words, uint64_t n, uint32_t line) {
    return n ? words >= frame_entry_at(frame_groups(n, line)) : words == FRAME_HEADER_WORDS;
}

/* Whether this is the frame of n bytes in such lines. */
RUNGS_INLINE bool frame_is_sound(uint32_t magic, const uint32_t *stream, uint64_t words, uint64_t n,
                                 uint32_t line) {
    uint32_t expected[FRAME_HEADER_WORDS];
    frame_write_header(magic, expected, n, line);
    bool sound = frame_fits(words, n, line);
    FRAME_UNROLL
    for (int i = 0; i < FRAME_HEADER_WORDS; i++)
        sound = sound && stream[i] == expected[i];
    return sound && (n == 0 || frame_get(stream + frame_entry_at(0) + FRAME_OFFSET_AT, 0, 8) ==
                                   frame_entry_at(frame_groups(n, line)));
}

/* Reads n and line from the header. False if the frame is not sound. Only BDI has short lines. */
RUNGS_INLINE bool frame_describe(uint32_t magic, const uint32_t *stream, uint64_t words,
                                 uint64_t *n, uint32_t *line) {
    if (words < FRAME_HEADER_WORDS)
        return false;
    uint64_t length = frame_get(stream + FRAME_LENGTH_AT, 0, 8);
    uint32_t bytes = stream[FRAME_SHAPE_AT] >> 16;
    if (!frame_is_shape(length, bytes) || (bytes != 64 && magic != BDI_MAGIC) ||
        !frame_is_sound(magic, stream, words, length, bytes))
        return false;
    *n = length;
    *line = bytes;
    return true;
}

/* Where the directory says that a group's records are. */
typedef struct frame_extent {
    uint64_t begin, end;
} frame_extent;

RUNGS_INLINE frame_extent frame_extent_of(const uint32_t *stream, uint64_t words, uint64_t group,
                                          uint64_t groups) {
    const uint32_t *offset = stream + frame_entry_at(group) + FRAME_OFFSET_AT;
    frame_extent extent = {frame_get(offset, 0, 8),
                           group + 1 < groups ? frame_get(offset + FRAME_ENTRY_WORDS, 0, 8)
                                              : words};
    return extent;
}

/* No record may be read before this is known. */
RUNGS_INLINE bool frame_extent_is_inside(frame_extent extent, uint64_t words) {
    return extent.begin <= extent.end && extent.end <= words;
}

/* The `size` words from byte `first` of n bytes, at any address. Past their end are zeros. */
FRAME_INLINE void frame_load_line(const uint8_t *bytes, uint64_t n, uint64_t first, int size,
                                  uint32_t *line) {
    if (first + 4 * size <= n && (uintptr_t)bytes % 4 == 0) {
        frame_copy((const uint32_t *)(const void *)(bytes + first), line, size);
        return;
    }
    FRAME_UNROLL
    for (int i = 0; i < 4 * size; i++)
        frame_put(line, i, 1, first + i < n ? bytes[first + i] : 0);
}

FRAME_INLINE void frame_store_line(uint8_t *bytes, uint64_t n, uint64_t first, int size,
                                   const uint32_t *line) {
    if (first + 4 * size <= n && (uintptr_t)bytes % 4 == 0) {
        frame_copy(line, (uint32_t *)(void *)(bytes + first), size);
        return;
    }
    FRAME_UNROLL
    for (int i = 0; i < 4 * size; i++)
        if (first + i < n)
            bytes[first + i] = (uint8_t)frame_get(line, i, 1);
}

#endif
