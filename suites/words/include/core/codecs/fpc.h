/* Frequent pattern compression (Alameldeen and Wood, 2004), as a word codec: core/word_code.h. The
 * head is the paper's prefix, and the tail is whatever of the word the pattern leaves unknown. */
#include "core/word_code.h"

enum { CODEC_MAGIC = FPC_MAGIC, CODEC_HEAD_BITS = 3 };
enum {
    FPC_RUN,
    FPC_NIBBLE,
    FPC_BYTE,
    FPC_HALF,
    FPC_HIGH_HALF,
    FPC_TWO_BYTES,
    FPC_REPEAT,
    FPC_WHOLE
};
enum { FPC_LONGEST_RUN = 8 };

/* A run's code goes with its last zero. `earlier` counts the zeros that are waiting for it. */
LANES_INLINE word_code codec_code_word(const lanes *line, int i, lanes *earlier) {
    /* A number fits k signed bits if no bit from k up differs from the bit below it. */
    lanes word = line[i], steps = word ^ word << 1, low_byte = word & 0xff;
    lanes next = i + 1 < LINE_WORDS ? line[i + 1] : EVERY_LANE(1);
    lane_test run_goes_on = ((word | next) == 0) & (*earlier != FPC_LONGEST_RUN - 1);

    /* From the longest code to the shortest, so that the last to fit wins. */
    word_code code = make_code(35, FPC_WHOLE, word);
    prefer(&code, (steps & 0xff00ff00) == 0,
           make_code(19, FPC_TWO_BYTES, low_byte | (word >> 8 & 0xff00)));
    prefer(&code, word << 16 == 0, make_code(19, FPC_HIGH_HALF, word >> 16));
    prefer(&code, steps >> 16 == 0, make_code(19, FPC_HALF, word & 0xffff));
    prefer(&code, word == (word << 8 | word >> 24), make_code(11, FPC_REPEAT, low_byte));
    prefer(&code, steps >> 8 == 0, make_code(11, FPC_BYTE, low_byte));
    prefer(&code, steps >> 4 == 0, make_code(7, FPC_NIBBLE, word & 15));
    prefer(&code, word == 0, make_code(6, FPC_RUN, *earlier));
    prefer(&code, run_goes_on, make_code(0, 0, EVERY_LANE(0)));
    *earlier = PICK(run_goes_on, *earlier + 1, 0);
    return code;
}

LANES_INLINE lanes fpc_extend_sign(lanes value, lanes bits) {
    return (lanes)((signed_lanes)(value << (32 - bits)) >> (signed_lanes)(32 - bits));
}

/* `owed` counts the zeros that the latest run has yet to give. */
LANES_INLINE lanes codec_read_word(lanes head, lanes tail, lanes *line, int i, lanes *owed) {
    const uint32_t nibbles_in_tails = 0x82444211;
    lanes bits = (EVERY_LANE(nibbles_in_tails) >> (head << 2) & 15) << 2;
    lanes word = fpc_extend_sign(tail, bits);
    lanes low_half = fpc_extend_sign(tail, EVERY_LANE(8)) & 0xffff;
    word = PICK(head == FPC_HIGH_HALF, tail << 16, word);
    word = PICK(head == FPC_TWO_BYTES, (word << 8 & 0xffff0000) | low_half, word);
    word = PICK(head == FPC_REPEAT, (tail & 0xff) * 0x01010101, word);

    lane_test covered = *owed != 0, is_run = head == FPC_RUN;
    line[i] = PICK(covered | is_run, 0, word);
    *owed = PICK(covered, *owed - 1, PICK(is_run, tail & 7, 0));
    return PICK(covered, 0, PICK(is_run, 6, CODEC_HEAD_BITS + bits));
}
