#include "tests/unit/streams.h"

#include "rungs.h"

typedef struct codec {
    const char *magic;
    uint64_t (*bound)(uint64_t n);
    rungs_status (*encode)(const uint8_t *in, uint64_t n, uint32_t *stream, uint64_t *words,
                           int threads);
    rungs_status (*describe)(const uint32_t *stream, uint64_t words, uint64_t *n);
    stream_decoder *decode;
} codec;

enum { FPC, CPACK };
static const codec codecs[] = {
    {"RFPC", rungs_fpc_bound, rungs_fpc_encode, rungs_fpc_describe, rungs_fpc_decode},
    {"RCPK", rungs_cpack_bound, rungs_cpack_encode, rungs_cpack_describe, rungs_cpack_decode}};

/* One line, with its code and its record's fields as docs/library/line-streams.md has them. */
typedef struct paper_line {
    int codec;
    uint32_t line[16], code;
    struct {
        uint32_t value, bits;
    } fields[48];
} paper_line;

/* clang-format off */
#define NOISE 0x12345678, 0x9abcdef0, 0x0fedcba9, 0x87654321, 0x13579bdf, 0x2468ace0, 0x11223344,  \
              0x55667788, 0x99aabbcc, 0xddeeff00, 0x31415926, 0x27182818, 0x16180339, 0x14142135

static const paper_line paper[] = {
    {FPC, {0}, 0},
    {CPACK, {0}, 0},
    {FPC, {0, 0, 0, 5, -100U, 0x1234, 0x12340000, 0x0005fffb, 0x7a7a7a7a, 0x12345678}, 4,
     {{0, 3}, {2, 3}, {1, 3}, {5, 4}, {2, 3}, {0x9c, 8}, {3, 3}, {0x1234, 16}, {4, 3}, {0x1234, 16},
      {5, 3}, {0x05fb, 16}, {6, 3}, {0x7a, 8}, {7, 3}, {0x12345678, 32}, {0, 3}, {5, 3}}},
    /* Ties go to the first listed, and a run ends at eight. */
    {FPC, {~0U, 0xffffff80, 0x10000, 8}, 1,
     {{1, 3}, {15, 4}, {2, 3}, {0x80, 8}, {4, 3}, {1, 16}, {2, 3}, {8, 8}, {0, 3}, {7, 3}, {0, 3},
      {3, 3}}},
    /* Codes that fit one word still have a record of two. */
    {FPC, {[15] = 1}, 1, {{0, 3}, {7, 3}, {0, 3}, {6, 3}, {1, 3}, {1, 4}}},
    /* Small words are no entries, and of two equal entries the first is named. */
    {CPACK, {0, 0x12345678, 0xab, 0x12345678, 0x123456ff, 0x1234ffff, 0x1234, 0x12345678}, 4,
     {{0, 2}, {1, 2}, {0x12345678, 32}, {3, 2}, {1, 2}, {0xab, 8}, {2, 2}, {1, 4},
      {3, 2}, {2, 2}, {1, 4}, {0xff, 8}, {3, 2}, {0, 2}, {4, 4}, {0xffff, 16},
      {1, 2}, {0x1234, 32}, {2, 2}, {1, 4}}},
    {FPC, {NOISE}, 15},
    {CPACK, {NOISE, 1, 2}, 15},
};

/* Records whose sums are right, but whose codes stand for no line. */
static const paper_line nonsense[] = {
    {FPC, {0}, 1, {{0, 3}, {7, 3}, {1, 3}, {1, 4}, {0, 3}, {7, 3}}}, /* a run past the line's end */
    {FPC, {0}, 2, {{0, 3}, {7, 3}, {0, 3}, {7, 3}}},                 /* a word to spare */
    {FPC, {0}, 1, {{~0U, 32}, {~0U, 32}}},                           /* codes past the record's end */
    {CPACK, {0}, 1, {{3, 2}, {3, 2}}},                               /* no such code */
    {CPACK, {0}, 1, {{2, 2}, {0, 4}}},                               /* the word's own slot */
    {CPACK, {0}, 1, {{3, 2}, {1, 2}, {7, 8}, {2, 2}, {0, 4}}},       /* a small word's slot */
    {CPACK, {0}, 1, {{0x55555555, 32}, {0x55555555, 32}}},           /* codes past the record's end */
};
/* clang-format on */

enum { FIRST_RECORD = 12, GROUP_BYTES = 2048, ROOM = FIRST_RECORD + GROUP_BYTES / 4 };

/* The line alone, and followed by enough zeros that the library takes to its vectors. */
#define FOR_EACH_LENGTH(n) for (uint32_t n = 64; (n) <= GROUP_BYTES; (n) *= 32)

/* Returns the stream's length. */
static uint32_t stream_of(const paper_line *one, uint32_t n, uint32_t stream[ROOM]) {
    uint32_t *record = stream + FIRST_RECORD, length = one->code ? one->code + 1 : 0, at = 0;
    memset(stream, 0, ROOM * sizeof *stream);
    if (one->code == 15)
        memcpy(record, one->line, sizeof one->line);
    for (size_t i = 0; i < COUNT_OF(one->fields); i++)
        for (uint32_t bit = 0; bit < one->fields[i].bits; bit++, at++)
            record[at / 32] |= (one->fields[i].value >> bit & 1) << at % 32;
    memcpy(stream, codecs[one->codec].magic, 4);
    stream[1] = 0x400001, stream[2] = n, stream[4] = stream[0] + 0x400001 + n;
    stream[5] = FIRST_RECORD, stream[7] = stream[8] = one->code;
    for (uint32_t i = 0; i < length; i++)
        stream[7] += record[i];
    return FIRST_RECORD + length;
}

TEST(lines_get_the_records_worked_out_on_paper) {
    for (const paper_line *one = paper; one < paper + COUNT_OF(paper); one++)
        FOR_EACH_LENGTH(n) {
            const codec *own = &codecs[one->codec], *other = &codecs[!one->codec];
            uint32_t expected[ROOM], stream[ROOM];
            uint8_t bytes[GROUP_BYTES] = {0}, back[GROUP_BYTES];
            uint64_t words;
            memcpy(bytes, one->line, sizeof one->line);
            assert_int_equal(own->bound(n), FIRST_RECORD + n / 4);
            assert_int_equal(own->encode(bytes, n, stream, &words, 1), RUNGS_OK);
            assert_int_equal(words, stream_of(one, n, expected));
            assert_memory_equal(stream, expected, 4 * words);
            assert_int_equal(own->decode(stream, words, back, n, 1), RUNGS_OK);
            assert_memory_equal(back, bytes, n);
            assert_int_equal(other->decode(stream, words, back, n, 1), RUNGS_DAMAGED_INPUT);
        }
}

TEST(codes_that_stand_for_no_line_are_damage) {
    for (const paper_line *one = nonsense; one < nonsense + COUNT_OF(nonsense); one++)
        FOR_EACH_LENGTH(n) {
            const codec *own = &codecs[one->codec];
            uint32_t stream[ROOM], words = stream_of(one, n, stream);
            uint8_t back[GROUP_BYTES];
            guarded exact = guarded_new(words, 4, 0);
            memcpy(exact.data, stream, exact.bytes);
            assert_int_equal(own->describe(exact.data, words, &(uint64_t){0}), RUNGS_OK);
            assert_int_equal(own->decode(exact.data, words, back, n, 1), RUNGS_DAMAGED_INPUT);
            guarded_free(exact);
        }
}

static guarded paper_lines_at_random(size_t bytes, size_t offset) {
    guarded made = guarded_new(bytes, 1, offset);
    for (size_t at = 0; at < bytes; at += 64)
        memcpy((char *)made.data + at, paper[next_random() % COUNT_OF(paper)].line,
               bytes - at < 64 ? bytes - at : 64);
    return made;
}

TEST(decoding_undoes_encoding) {
    for (const codec *own = codecs; own < codecs + COUNT_OF(codecs); own++)
        FOR_EACH_TRIAL(one) {
            uint64_t n = one->bytes, words, found_n;
            guarded in = paper_lines_at_random(n, one->offset),
                    out = guarded_new(n, 1, one->offset);
            guarded stream = guarded_new(own->bound(n), 4, one->offset);
            assert_int_equal(own->encode(in.data, n, stream.data, &words, one->threads), RUNGS_OK);
            assert_int_equal(own->describe(stream.data, words, &found_n), RUNGS_OK);
            assert_int_equal(found_n, n);
            assert_int_equal(own->decode(stream.data, words, out.data, n, one->threads), RUNGS_OK);
            assert_int_equal(memcmp(in.data, out.data, n), 0);
            guarded_free(in), guarded_free(out), guarded_free(stream);
        }
}

TEST(every_flipped_bit_and_every_cut_is_found) {
    enum { N = 2500 };
    for (const codec *own = codecs; own < codecs + COUNT_OF(codecs); own++) {
        guarded in = paper_lines_at_random(N, 0), whole = guarded_new(own->bound(N), 4, 0);
        uint64_t words;
        assert_int_equal(own->encode(in.data, N, whole.data, &words, 1), RUNGS_OK);
        assert_all_damage_is_found(own->decode, whole.data, words, N);
        guarded_free(in), guarded_free(whole);
    }
}

TEST(bad_arguments_are_refused) {
    uint8_t bytes[64] = {0};
    uint32_t stream[64] = {0};
    uint64_t words;
    for (const codec *own = codecs; own < codecs + COUNT_OF(codecs); own++) {
        assert_int_equal(own->bound(UINT64_MAX), 0);
        const rungs_status refused[] = {
            own->encode(NULL, 64, stream, &words, 0),
            own->encode((uint8_t *)stream, 64, stream, &words, 0),
            own->encode(bytes, 64, stream, NULL, 0),
            own->decode(stream, 64, NULL, 64, 0),
            own->decode(stream, 64, bytes, 64, -1),
            own->describe(stream, 64, NULL),
        };
        for (size_t i = 0; i < COUNT_OF(refused); i++)
            assert_int_equal(refused[i], RUNGS_BAD_ARGUMENT);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_get_the_records_worked_out_on_paper),
        cmocka_unit_test(codes_that_stand_for_no_line_are_damage),
        cmocka_unit_test(decoding_undoes_encoding),
        cmocka_unit_test(every_flipped_bit_and_every_cut_is_found),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return run_for_isa(tests, COUNT_OF(tests));
}
