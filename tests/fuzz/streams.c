/* A libFuzzer target, compiled once for each word codec. Its input is a stream, which the
 * reference, the scalar decoder and the library's, plain and with vectors, must all judge and
 * decode alike. */
#include <stdlib.h>
#include <sys/mman.h>

#include "suites/words/codec.h"

#include "core/word_group.h"
#include "cpu/lines/library.h"
#include "suites/words/reference.h"

enum { MOST_GROUPS = 3, MOST_BYTES = MOST_GROUPS * FRAME_GROUP_LINES * LINE_BYTES, ROOM = 1 << 16 };

ISA_DECLARE(line_loops, CODEC_NAME(, _loops));

static void insist(bool holds) {
    if (!holds)
        abort();
}

/* A copy that ends where the readable memory does, since no sanitizer sees a vector's gather. */
static const uint32_t *at_the_brink(const uint32_t *stream, size_t words) {
    static uint32_t *brink;
    if (!brink) {
        char *start = mmap(NULL, 2 * ROOM, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        insist(start != MAP_FAILED && mprotect(start, ROOM, PROT_READ | PROT_WRITE) == 0);
        brink = (uint32_t *)(void *)(start + ROOM);
    }
    return memcpy(brink - words, stream, 4 * words);
}

static void compare_decoders(const uint32_t *stream, size_t words) {
    uint64_t n;
    uint32_t line;
    if (!frame_describe(CODEC_MAGIC, stream, words, &n, &line) || n > MOST_BYTES)
        return;
    const word_codec *reference =
        (uint32_t)CODEC_MAGIC == FPC_MAGIC ? &FPC_REFERENCE : &CPACK_REFERENCE;
    uint8_t *expected = malloc(n + !n), *found = malloc(n + !n);
    bool sound = reference_decode(&reference->lines, stream, words, expected, n, line), same = true;

    for (uint64_t group = 0; same && group < frame_groups(n, line); group++)
        same = decode_group((line_decode_args){stream, words, found, n, line}, group,
                            frame_groups(n, line));
    insist(same == sound && (!sound || !memcmp(expected, found, n)));

    const line_loops *const loops[] = {&CODEC_NAME(, _loops_plain), ISA_BEST(CODEC_NAME(, _loops))};
    const uint32_t *const copies[] = {stream, at_the_brink(stream, words)};
    for (int i = 0; i < 2; i++) {
        decode_job job = {copies[i], words, n, line, memset(found, 0xa5, n)};
        insist(lines_read(loops[i]->decode, &job, &(uint32_t){0}, 1) ==
               (sound ? RUNGS_OK : RUNGS_DAMAGED_INPUT));
        insist(!sound || !memcmp(expected, found, n));
    }
    free(expected);
    free(found);
}

/* Almost any change spoils a sum, so this makes the frame sound around whatever codes and records
 * there are. Returns the length that they imply, or 0 if the stream is too short for that. */
static size_t mend_frame(uint32_t *stream, size_t words) {
    if (words < FRAME_HEADER_WORDS)
        return 0;
    uint64_t n = stream[FRAME_LENGTH_AT] % (MOST_BYTES + 1), groups = frame_groups(n, LINE_BYTES),
             at = frame_entry_at(groups);
    frame_write_header(CODEC_MAGIC, stream, n, LINE_BYTES);
    for (uint64_t group = 0; at <= words && group < groups; group++) {
        uint32_t *entry = stream + frame_entry_at(group), length = 0;
        for (uint32_t i = 0; i < FRAME_GROUP_LINES; i++)
            length += words_in_record(frame_code_of(entry, i));
        frame_put(entry + FRAME_OFFSET_AT, 0, 8, at);
        if ((at += length) <= words)
            entry[FRAME_CHECKSUM_AT] = checksum_for(stream, entry, length);
    }
    return at <= words ? at : 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    if (length < 4 || length > ROOM)
        return 0;
    size_t words = length / 4;
    uint32_t *stream = memcpy(malloc(4 * words), bytes, 4 * words);
    compare_decoders(stream, words);
    if ((words = mend_frame(stream, words))) {
        uint32_t *exact = memcpy(malloc(4 * words), stream, 4 * words);
        compare_decoders(exact, words);
        free(exact);
    }
    free(stream);
    return 0;
}
