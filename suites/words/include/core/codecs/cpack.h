/* C-Pack (Chen et al., 2010), as a word codec: core/word_code.h. The head is the first two bits of
 * the paper's code. The tail is any other two, then the index, then the bytes that are stored.
 *
 * The dictionary has a slot for each word of the line, so it is simply the line so far, without its
 * words below 256. */
#include "core/word_code.h"

enum { CODEC_MAGIC = CPACK_MAGIC, CODEC_HEAD_BITS = 2 };
enum { CPACK_ZZZZ, CPACK_XXXX, CPACK_MMMM, CPACK_LONG };
enum { CPACK_MMXX, CPACK_ZZZX, CPACK_MMMX }; /* after CPACK_LONG */

LANES_INLINE word_code codec_code_word(const lanes *line, int i, const lanes *state) {
    (void)state;
    /* The entry with the least difference has the most high bytes in common. */
    lanes word = line[i], least = EVERY_LANE(UINT32_MAX), index = EVERY_LANE(0);
    FRAME_UNROLL
    for (int slot = 0; slot < i; slot++) {
        lanes difference = (word ^ line[slot]) | PICK(line[slot] >> 8 == 0, UINT32_MAX, 0);
        index = PICK(difference < least, (uint32_t)slot, index);
        least = PICK(difference < least, difference, least);
    }
    /* From the longest code to the shortest that can fit, so that the last to fit wins. */
    word_code code = make_code(34, CPACK_XXXX, word);
    prefer(&code, least >> 16 == 0,
           make_code(24, CPACK_LONG, CPACK_MMXX | index << 2 | (word & 0xffff) << 6));
    prefer(&code, least >> 8 == 0,
           make_code(16, CPACK_LONG, CPACK_MMMX | index << 2 | (word & 0xff) << 6));
    prefer(&code, least == 0, make_code(6, CPACK_MMMM, index));
    prefer(&code, word >> 8 == 0, make_code(12, CPACK_LONG, CPACK_ZZZX | word << 2));
    prefer(&code, word == 0, make_code(2, CPACK_ZZZZ, word));
    return code;
}

/* `fault` notes a word whose code does not exist, or whose index is of a vacant slot. */
LANES_INLINE lanes codec_read_word(lanes head, lanes tail, lanes *line, int i, lanes *fault) {
    const uint32_t short_lengths = 6 << 16 | 34 << 8 | 2, long_lengths = 16 << 16 | 12 << 8 | 24;
    lane_test is_long = head == CPACK_LONG;
    lanes length =
        PICK(is_long, long_lengths, short_lengths) >> (PICK(is_long, tail & 3, head) << 3) & 0xff;

    /* From here on, a code is known by its length. */
    lane_test matches = (EVERY_LANE(1 << 6 | 1 << 16 | 1 << 24) >> (length & 31) & 1) != 0;
    lanes rest = PICK(is_long, tail >> 2, tail);
    lanes entry = PICK(matches, word_among(line, i, rest & 15), 0);
    lanes stored =
        PICK(is_long, PICK(length == 24, 0xffff, 0xff), PICK(length == 34, UINT32_MAX, 0));
    line[i] = (entry & ~stored) | (PICK(matches, rest >> 4, rest) & stored);
    *fault = PICK(PICK(matches, entry >> 8, length) == 0, (uint32_t)i + 1, *fault);
    return length;
}
