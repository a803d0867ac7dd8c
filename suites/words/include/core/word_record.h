/* The record of one line under a word codec: its 16 codes, from the lowest bit of the first word
 * on, or the line itself where they would be no shorter. Include a header of core/codecs/ first. */
#ifndef RUNGS_CORE_WORD_RECORD_H
#define RUNGS_CORE_WORD_RECORD_H

#include "core/word_code.h"

/* The line's code, for those who need only the length of its record. */
LANES_INLINE lanes measure_line(const lanes *line) {
    lanes bits = EVERY_LANE(0), any = EVERY_LANE(0), state = EVERY_LANE(0);
    FRAME_UNROLL
    for (int i = 0; i < LINE_WORDS; i++) {
        bits += length_of(codec_code_word(line, i, &state));
        any |= line[i];
    }
    return PICK(any == 0, LINE_OF_ZEROS, line_code_for(bits));
}

#ifndef LANES_ARE_VECTORS

/* Writes all the line's codes to RECORD_REACH words that lie `stride` apart. Returns their bits. */
FRAME_INLINE uint32_t write_codes(const uint32_t *line, uint32_t *words, int stride) {
    uint32_t at = 0, state = 0;
    words[0] = 0;
    FRAME_UNROLL
    for (int i = 0; i < LINE_WORDS; i++) {
        word_code code = codec_code_word(line, i, &state);
        uint64_t bits = (uint64_t)code.tail << CODEC_HEAD_BITS | head_of(code);
        uint32_t *to = words + at / 32 * stride;
        to[0] |= (uint32_t)bits << at % 32;
        to[stride] = (uint32_t)(bits << at % 32 >> 32);
        to[2 * stride] = (uint32_t)(bits >> 32 << at % 32 >> 32);
        at += length_of(code);
    }
    return at;
}

/* Replaces the line with its record, and returns its code. `spare` is as write_codes needs. */
FRAME_INLINE uint32_t turn_into_record(uint32_t *line, uint32_t *spare, int stride) {
    uint32_t any = 0;
    FRAME_UNROLL
    for (int i = 0; i < LINE_WORDS; i++)
        any |= line[i];
    if (!any)
        return LINE_OF_ZEROS;
    uint32_t line_code = line_code_for(write_codes(line, spare, stride));
    FRAME_UNROLL
    for (uint32_t i = 0; i < LINE_WORDS; i++)
        if (line_code != LINE_RAW && i <= line_code)
            line[i] = spare[i * stride];
    return line_code;
}

/* Returns the sum of the record's words. */
FRAME_INLINE uint32_t store_record(uint32_t line_code, const uint32_t *record, uint32_t *to) {
    uint32_t sum = 0;
    FRAME_UNROLL
    for (uint32_t i = 0; i < LINE_WORDS; i++)
        if (i < words_in_record(line_code))
            sum += to[i] = record[i];
    return sum;
}

/* The 32 bits that start at bit `at` % 32 of the first word. */
FRAME_INLINE uint32_t bits_across(uint32_t low, uint32_t high, uint32_t at) {
    return (uint32_t)(((uint64_t)high << 32 | low) >> at % 32);
}

/* Writes the line. False if the codes make no sense, or do not fill just the record. It may look at
 * RECORD_REACH words, but nothing past the record's end can change a sound line. */
FRAME_INLINE bool read_codes(uint32_t line_code, const uint32_t *record, uint32_t *line) {
    uint32_t at = 0, state = 0;
    FRAME_UNROLL
    for (int i = 0; i < LINE_WORDS; i++) {
        const uint32_t *from = record + at / 32;
        uint32_t low = bits_across(from[0], from[1], at), high = bits_across(from[1], from[2], at);
        at += codec_read_word(low % (1U << CODEC_HEAD_BITS),
                              bits_across(low, high, CODEC_HEAD_BITS), line, i, &state);
    }
    return !state && line_code_for(at) == line_code;
}

/* Writes the line, and adds the record's words to `sum`. False if the record is damaged. Only the
 * record itself is read. */
FRAME_INLINE bool unpack_record(uint32_t line_code, const uint32_t *record, uint32_t *line,
                                uint32_t *sum) {
    uint32_t padded[RECORD_REACH] = {0};
    for (uint32_t i = 0; i < words_in_record(line_code); i++)
        *sum += padded[i] = record[i];
    if (line_code != LINE_OF_ZEROS && line_code != LINE_RAW)
        return read_codes(line_code, padded, line);
    frame_copy(padded, line, LINE_WORDS);
    return true;
}

#endif
#endif
