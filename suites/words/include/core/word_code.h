/* What a word codec is. It gives each of a line's 16 words a code: a head of CODEC_HEAD_BITS, and a
 * tail of up to 32 bits. A header in core/codecs/ defines CODEC_MAGIC, CODEC_HEAD_BITS and:
 *
 *   word_code codec_code_word(const lanes line[16], int i, lanes *state);
 *   lanes codec_read_word(lanes head, lanes tail, lanes line[16], int i, lanes *state);
 *
 * Each is called for the words in order, with a `state` of its own that starts as zero. The second
 * gets all the 32 bits that follow the head, writes line[i] and returns the length of its code. The
 * line is damaged unless its state ends as zero too.
 *
 * A codec never branches on the data. So `lanes` may be one word, as it is here and in a GPU's
 * thread, or a vector with a word of each of several lines, as cpu/words/lanes.h makes it. */
#ifndef RUNGS_CORE_WORD_CODE_H
#define RUNGS_CORE_WORD_CODE_H

#include "core/line_frame.h"

#ifndef LANES_ARE_VECTORS
typedef uint32_t lanes;
typedef int32_t signed_lanes;
typedef bool lane_test;
#define LANES_INLINE FRAME_INLINE
#define EVERY_LANE(value) ((lanes)(value))
#define PICK(test, yes, no) ((test) ? (lanes)(yes) : (lanes)(no))
#endif

enum { LINE_WORDS = 16, LINE_BYTES = 64 };

typedef struct word_code {
    lanes shape; /* 8 * the length of the whole code + the head, so that one choice sets both */
    lanes tail;
} word_code;

LANES_INLINE lanes head_of(word_code code) {
    return code.shape & 7;
}

LANES_INLINE lanes length_of(word_code code) {
    return code.shape >> 3;
}

LANES_INLINE word_code make_code(uint32_t length, uint32_t head, lanes tail) {
    word_code code = {EVERY_LANE(8 * length + head), tail};
    return code;
}

LANES_INLINE void prefer(word_code *code, lane_test fits, word_code shorter) {
    code->shape = PICK(fits, shorter.shape, code->shape);
    code->tail = PICK(fits, shorter.tail, code->tail);
}

LANES_INLINE lanes one_of_four(lanes index, lanes a, lanes b, lanes c, lanes d) {
    lane_test is_even = (index & 1) == 0;
    return PICK((index & 2) == 0, PICK(is_even, a, b), PICK(is_even, c, d));
}

/* line[index], or zero if that is not among the first `count`. */
LANES_INLINE lanes word_among(const lanes *line, int count, lanes index) {
#if defined(__CUDA_ARCH__) || defined(LANES_ARE_VECTORS)
    /* Registers have no index, so each of its bits halves the candidates. */
    lanes fours[4];
    FRAME_UNROLL
    for (int i = 0; i < LINE_WORDS; i += 4)
        fours[i / 4] = one_of_four(index, i < count ? line[i] : EVERY_LANE(0),
                                   i + 1 < count ? line[i + 1] : EVERY_LANE(0),
                                   i + 2 < count ? line[i + 2] : EVERY_LANE(0),
                                   i + 3 < count ? line[i + 3] : EVERY_LANE(0));
    return one_of_four(index >> 2, fours[0], fours[1], fours[2], fours[3]);
#else
    return index < (uint32_t)count ? line[index] : 0;
#endif
}

/* A line's code in the directory. Any but the first is one less than the words of its record. */
enum { LINE_OF_ZEROS = 0, LINE_RAW = 15 };

RUNGS_INLINE uint32_t words_in_record(uint32_t line_code) {
    return line_code + (line_code != LINE_OF_ZEROS);
}

/* For a line that is not all zeros. */
LANES_INLINE lanes line_code_for(lanes bits) {
    lanes last_word = (bits - 1) >> 5;
    return PICK(last_word > LINE_RAW, LINE_RAW, PICK(last_word == 0, 1, last_word));
}

/* The words that the longest codes of a line can touch, as they are written or read. */
enum { RECORD_REACH = 19 };

#endif
