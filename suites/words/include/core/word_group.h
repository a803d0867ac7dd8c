/* A group of 32 lines under a word codec, one line after another. Include a header of core/codecs/
 * first. */
#ifndef RUNGS_CORE_WORD_GROUP_H
#define RUNGS_CORE_WORD_GROUP_H

#include "core/line_arguments.h"
#include "core/word_record.h"

/* Writes the group's directory entry, and its records from word `at`. Returns where they end. */
RUNGS_INLINE uint64_t encode_group(line_encode_args args, uint64_t group, uint64_t at) {
    uint32_t entry[FRAME_ENTRY_WORDS] = {0};
    frame_put(entry + FRAME_OFFSET_AT, 0, 8, at);
    uint64_t first = group * FRAME_GROUP_LINES * LINE_BYTES;
    for (uint32_t i = 0; i < FRAME_GROUP_LINES && first < args.n; i++, first += LINE_BYTES) {
        uint32_t line[LINE_WORDS], spare[RECORD_REACH];
        frame_load_line(args.in, args.n, first, LINE_WORDS, line);
        uint32_t code = turn_into_record(line, spare, 1), placed = frame_placed_code(code, i);
        entry[FRAME_CODES_AT + i / FRAME_CODES_PER_WORD] |= placed;
        entry[FRAME_CHECKSUM_AT] += placed + store_record(code, line, args.stream + at);
        at += words_in_record(code);
    }
    frame_copy(entry, args.stream + frame_entry_at(group), FRAME_ENTRY_WORDS);
    return at;
}

/* False if the group is damaged. Given a sound frame, nothing outside the stream is read. */
RUNGS_INLINE bool decode_group(line_decode_args args, uint64_t group, uint64_t groups) {
    const uint32_t *entry = args.stream + frame_entry_at(group);
    frame_extent left = frame_extent_of(args.stream, args.words, group, groups);
    if (!frame_extent_is_inside(left, args.words))
        return false;
    uint64_t first = group * FRAME_GROUP_LINES * LINE_BYTES;
    uint32_t checksum = 0;
    for (uint32_t i = 0; i < FRAME_GROUP_LINES; i++, first += LINE_BYTES) {
        uint32_t code = frame_code_of(entry, i), line[LINE_WORDS];
        if (words_in_record(code) > left.end - left.begin ||
            !unpack_record(code, args.stream + left.begin, line, &checksum))
            return false;
        checksum += frame_placed_code(code, i);
        left.begin += words_in_record(code);
        if (first < args.n)
            frame_store_line(args.out, args.n, first, LINE_WORDS, line);
    }
    return left.begin == left.end && checksum == entry[FRAME_CHECKSUM_AT];
}

#endif
