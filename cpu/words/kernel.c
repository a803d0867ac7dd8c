/* A word codec's groups, a batch of lines at a time (lanes.h), in the loops that all the line
 * codecs share. */
#include "cpu/lines/loops.h"
#include "cpu/words/lanes.h"

#include "core/word_record.h"

enum { BATCHES = FRAME_GROUP_LINES / BATCH_LINES };

SIMD_INLINE void copy_line(uint8_t *to, const uint8_t *from) {
    for (int at = 0; at < LINE_BYTES; at += SIMD_BYTES)
        vector_store(to + at, vector_load(from + at));
}

SIMD static lanes measure_batch(const uint8_t *lines) {
    lanes batch[LINE_WORDS];
    for (int i = 0; i < BATCH_LINES; i++)
        copy_line((uint8_t *)batch + i * LINE_BYTES, lines + i * LINE_BYTES);
    lines_to_lanes(batch);
    return measure_line(batch);
}

SIMD static uint32_t measure_group(const uint8_t *lines, uint32_t *entry, uint32_t line) {
    (void)line;
    uint32_t codes[FRAME_CODE_WORDS] = {0}, length = 0;
    for (uint32_t first = 0; first < FRAME_GROUP_LINES; first += BATCH_LINES) {
        lanes found = measure_batch(lines + first * LINE_BYTES);
        for (uint32_t lane = 0, i = first; lane < BATCH_LINES; lane++, i++) {
            codes[i / FRAME_CODES_PER_WORD] |= frame_placed_code(LANE(found, lane), i);
            length += words_in_record(LANE(found, lane));
        }
    }
    memcpy(entry + FRAME_CODES_AT, codes, sizeof codes);
    return length;
}

/* Some lines of a group, in order, with the byte at which each one's record starts. */
typedef struct line_list {
    uint32_t count;
    uint32_t numbers[FRAME_GROUP_LINES], starts[FRAME_GROUP_LINES];
} line_list;

/* Only the coded lines need batches. Spare lanes get some other line of the group. */
typedef struct layout {
    line_list coded, raw;
    uint32_t length; /* of the records, in words */
} layout;

SIMD_INLINE void lay_out(layout *group, const uint32_t *entry) {
    uint32_t coded = 0, raw = 0, at = 0;
    memset(group, 0, sizeof *group);
    for (uint32_t i = 0; i < FRAME_GROUP_LINES; i++) {
        uint32_t code = frame_code_of(entry, i);
        group->coded.numbers[coded] = group->raw.numbers[raw] = i;
        group->coded.starts[coded] = group->raw.starts[raw] = 4 * at;
        coded += code != LINE_OF_ZEROS && code != LINE_RAW;
        raw += code == LINE_RAW;
        at += words_in_record(code);
    }
    group->coded.count = coded, group->raw.count = raw, group->length = at;
}

/* Eight bytes of a record: a code, after whatever its first byte holds of those before it. */
typedef struct piece {
    lanes place, pairs[2]; /* a pair of words for each lane */
} piece;

SIMD static void cut_into_pieces(lanes batch[LINE_WORDS], piece *pieces) {
    lanes at = EVERY_LANE(0), started = EVERY_LANE(0), state = EVERY_LANE(0);
    lines_to_lanes(batch);
    for (int i = 0; i < LINE_WORDS; i++) {
        word_code code = codec_code_word(batch, i, &state);
        lanes filled = at & 7, before_tail = filled + CODEC_HEAD_BITS;
        lanes low = started | head_of(code) << filled | code.tail << before_tail;
        lanes high = code.tail >> (32 - before_tail);
        pieces[i].place = at >> 3;
        zip(low, high, pieces[i].pairs);
        filled += length_of(code);
        at += length_of(code);
        started = PICK(filled >> 5 == 0, low, high) >> (filled & 24);
    }
}

/* Writes a line's worth of bytes, and a few more of junk. */
SIMD_INLINE void join_pieces(const piece *pieces, uint32_t lane, uint8_t *record) {
    memset(record, 0, LINE_BYTES);
    for (int i = 0; i < LINE_WORDS; i++)
        memcpy(record + LANE(pieces[i].place, lane), (const uint8_t *)pieces[i].pairs + 8 * lane,
               8);
}

SIMD_INLINE uint32_t write_group(const uint8_t *lines, uint32_t *entry, bool is_measured,
                                 uint32_t *records, uint64_t offset, uint32_t line) {
    if (!is_measured)
        measure_group(lines, entry, line);
    layout group;
    lay_out(&group, entry);
    group_buffer buffer;
    uint8_t *packed = (uint8_t *)buffer.words;
    const line_list *coded = &group.coded, *raw = &group.raw;
    for (uint32_t first = 0; first < coded->count; first += BATCH_LINES) {
        lanes batch[LINE_WORDS];
        piece pieces[LINE_WORDS];
        for (uint32_t lane = 0; lane < BATCH_LINES; lane++)
            copy_line((uint8_t *)batch + lane * LINE_BYTES,
                      lines + coded->numbers[first + lane] * LINE_BYTES);
        cut_into_pieces(batch, pieces);
        for (uint32_t lane = 0; lane < BATCH_LINES && first + lane < coded->count; lane++)
            join_pieces(pieces, lane, packed + coded->starts[first + lane]);
    }
    /* These come last, and so cover the junk. */
    for (uint32_t k = 0; k < raw->count; k++)
        copy_line(packed + raw->starts[k], lines + raw->numbers[k] * LINE_BYTES);
    memcpy(records, packed, 4 * (size_t)group.length);
    return seal_entry(entry, buffer.words, offset, group.length);
}

/* The batches take their steps together, since each step waits long for the one before. */
SIMD static bool read_batches(const uint32_t *entry, const line_list *coded, const uint8_t *records,
                              uint8_t *lines) {
    uint32_t batches = (coded->count + BATCH_LINES - 1) / BATCH_LINES, faults = 0;
    lanes words[BATCHES][LINE_WORDS], starts[BATCHES], at[BATCHES] = {0}, state[BATCHES] = {0};
    memcpy(starts, coded->starts, sizeof starts);
    for (int i = 0; i < LINE_WORDS; i++)
        for (uint32_t b = 0; b < batches; b++) {
            lanes place = starts[b] + (at[b] >> 3), before_tail = (at[b] & 7) + CODEC_HEAD_BITS;
            lanes low, high;
            gather(records, place, &low, &high);
            lanes head = low >> (at[b] & 7) & ((1 << CODEC_HEAD_BITS) - 1);
            at[b] += codec_read_word(head, low >> before_tail | high << (32 - before_tail),
                                     words[b], i, &state[b]);
        }
    for (uint32_t b = 0; b < batches; b++) {
        lanes found = PICK(state[b] == 0, line_code_for(at[b]), LINE_RAW);
        lanes_to_lines(words[b]);
        for (uint32_t lane = 0, k = b * BATCH_LINES; lane < BATCH_LINES && k < coded->count;
             lane++, k++) {
            faults |= LANE(found, lane) ^ frame_code_of(entry, coded->numbers[k]);
            copy_line(lines + coded->numbers[k] * LINE_BYTES,
                      (uint8_t *)words[b] + lane * LINE_BYTES);
        }
    }
    return !faults;
}

SIMD_INLINE bool read_group(const decode_job *job, uint64_t index, uint64_t groups,
                            uint8_t *lines) {
    const uint32_t *entry = job->stream + frame_entry_at(index);
    layout group;
    lay_out(&group, entry);
    const uint32_t *records = sound_records(job->stream, job->words, index, groups, group.length);
    if (!records)
        return false;
    /* Damaged codes may lead past the records, which near the stream's end takes a copy. */
    uint32_t padded[FRAME_GROUP_LINES * LINE_WORDS + RECORD_REACH];
    if ((uint64_t)(job->stream + job->words - records) < group.length + RECORD_REACH) {
        records = memcpy(padded, records, 4 * (size_t)group.length);
        memset(padded + group.length, 0, sizeof(uint32_t[RECORD_REACH]));
    }
    if (group.coded.count + group.raw.count < FRAME_GROUP_LINES)
        for (uint32_t at = 0; at < FRAME_GROUP_LINES * LINE_BYTES; at += SIMD_BYTES)
            vector_store(lines + at, (vector){0});
    for (uint32_t k = 0; k < group.raw.count; k++)
        copy_line(lines + group.raw.numbers[k] * LINE_BYTES,
                  (const uint8_t *)records + group.raw.starts[k]);
    return !group.coded.count || read_batches(entry, &group.coded, (const uint8_t *)records, lines);
}

const line_loops SIMD_NAME(CODEC_NAME(, _loops)) = {{summarise, join, finish}, decode};
