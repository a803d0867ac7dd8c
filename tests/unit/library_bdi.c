#include "tests/unit/streams.h"

#include "core/bdi_stream.h"
#include "suites/bdi/screen.h"

enum { FIRST_RECORD = BDI_HEADER_WORDS + BDI_ENTRY_WORDS };

/* One line of 32 bytes, and its record as worked out from docs/library/bdi-format.md. */
static const struct paper_line {
    uint32_t line[8], code, words, record[8];
} paper[] = {
    {{0}, BDI_ZEROS, 0, {0}},
    {{7, 9, 7, 9, 7, 9, 7, 9}, BDI_REPEAT8, 2, {7, 9}},
    /* 5, base, base + 3, base - 1. As b4d1 it is as short, but b8d1 stands further left. */
    {{5, 0, 0x1000, 0, 0x1003, 0, 0xfff, 0}, BDI_B8D1, 4, {0xe, 0x1000, 0, 0xff030005}},
    {{0x1000, 1, 0x107f, 1, 0xf80, 1, ~127U, ~0U}, BDI_B8D1, 4, {7, 0x1000, 1, 0x80807f00}},
    /* base + 128 is one too far for a byte. */
    {{0x1000, 1, 0x1080, 1, 0, 0, 0x1000, 1}, BDI_B8D2, 5, {0xb, 0x1000, 1, 0x800000, 0}},
    {{0x40000, 0x777, 0x12345678, 0x777, 0, 0, ~0U, 0x776},
     BDI_B8D4,
     7,
     {0xb, 0x40000, 0x777, 0, 0x12305678, 0, 0xfffbffff}},
    /* No word needs a base. */
    {{1, 2, 3, 4, ~0U, 127, ~127U, 8}, BDI_B4D1, 4, {0, 0, 0x04030201, 0x08807fff}},
    /* Deltas wrap with the word. */
    {{0x7fffffff, 0x80000000, 1, 0x80000001, 0, 0, 0, 0},
     BDI_B4D1,
     4,
     {0xb, 0x7fffffff, 0x02010100, 0}},
    {{0x500000, 0x501234, 0x4fffff, 0x300, 1, 2, 3, 4},
     BDI_B4D2,
     6,
     {7, 0x500000, 0x12340000, 0x0300ffff, 0x20001, 0x40003}},
    {{0x40014000, 0x00053fff, 0, 0, 0, 0, 0, 0x40020000},
     BDI_B2D1,
     6,
     {0x8007, 0x4000, 0x05ff0100, 0, 0, 0x02000000}},
    {{1, 0x12345678, 2, 0x9abcdef0, 3, 4, 5, 6},
     BDI_RAW,
     8,
     {1, 0x12345678, 2, 0x9abcdef0, 3, 4, 5, 6}},
};

TEST(lines_get_the_records_worked_out_on_paper) {
    for (const struct paper_line *one = paper; one < paper + COUNT_OF(paper); one++) {
        uint32_t stream[FIRST_RECORD + 8], back[8], checksum = one->code;
        uint64_t words;
        assert_int_equal(rungs_bdi_bound(32, 32), COUNT_OF(stream));
        assert_int_equal(rungs_bdi_encode((const uint8_t *)one->line, 32, 32, stream, &words, 1),
                         RUNGS_OK);
        for (uint32_t i = 0; i < one->words; i++)
            checksum += one->record[i];
        const uint32_t frame[FIRST_RECORD] = {
            0x49444252, 0x200001, 32, 0, 0x49644273, FIRST_RECORD, 0, checksum, one->code};
        assert_int_equal(words, FIRST_RECORD + one->words);
        assert_memory_equal(stream, frame, sizeof frame);
        assert_memory_equal(stream + FIRST_RECORD, one->record, 4 * (size_t)one->words);
        assert_int_equal(rungs_bdi_decode(stream, words, (uint8_t *)back, 32, 32, 1), RUNGS_OK);
        assert_memory_equal(back, one->line, sizeof back);
    }
}

/* Words at both ends of a delta's reach from zero and from a base, with a rare one just beyond. */
static void make_edgy_line(uint32_t *line, int size, int width, int delta) {
    const uint64_t half = UINT64_C(1) << (8 * delta - 1);
    const uint64_t bases[] = {next_random(), half, -half - 1, 3 * half, 0x8000, 0x80000000};
    const uint64_t base = bases[next_random() % COUNT_OF(bases)];
    bool seen_base = false;
    for (int i = 0; i < 4 * size / width; i++) {
        uint64_t beyond = next_random() % 64 == 0;
        uint64_t word = next_random() % 2 ? half - 1 + beyond : -half - beyond;
        if (next_random() % 2) {
            word = seen_base ? base + word : base;
            seen_base = true;
        }
        bdi_put(line, i, width, word);
    }
}

TEST(screening_never_changes_the_choice) {
    static const int shapes[][2] = {{8, 1}, {8, 2}, {8, 4}, {4, 1}, {4, 2}, {2, 1}};
    int chosen[BDI_RAW + 1] = {0};
    for (int i = 0; i < 100000; i++) {
        const int *shape = shapes[next_random() % COUNT_OF(shapes)], size = i % 2 ? 8 : 16;
        uint32_t line[BDI_MAX_LINE_WORDS] = {0};
        make_edgy_line(line, size, shape[0], shape[1]);
        for (int delta = 1; delta <= 2; delta++)
            for (int width = 2 * delta; width <= 8; width *= 2)
                assert_true(bdi_may_fit(line, size, delta) || !bdi_fits(line, size, width, delta));
        chosen[bdi_choose(line, size)]++;
    }
    for (int code = BDI_B8D1; code <= BDI_RAW; code++)
        assert_true(chosen[code] > 1000);
}

TEST(screening_turns_away_words_that_lie_far_apart) {
    const uint32_t two_bytes_apart[8] = {0x71000, 1, 0x71200, 1}, far[8] = {0x71000, 1, 0x91000, 1};
    assert_false(bdi_may_fit(two_bytes_apart, 8, 1));
    assert_true(bdi_may_fit(two_bytes_apart, 8, 2));
    assert_false(bdi_may_fit(far, 8, 2));
}

static guarded paper_lines_at_random(size_t bytes, size_t offset) {
    guarded made = guarded_new(bytes, 1, offset);
    for (size_t at = 0; at < bytes; at += 32)
        memcpy((char *)made.data + at, paper[next_random() % COUNT_OF(paper)].line,
               min_u64(32, bytes - at));
    return made;
}

TEST(decoding_undoes_encoding_and_sums_agree) {
    FOR_EACH_TRIAL(one) {
        uint32_t line = one->threads % 2 ? 32 : 64, found_line, sum, expected_sum = 0;
        uint64_t n = one->bytes, words, found_n;
        guarded in = paper_lines_at_random(n, one->offset), out = guarded_new(n, 1, one->offset);
        guarded stream = guarded_new(rungs_bdi_bound(n, line), 4, one->offset);
        for (size_t i = 0; i < n; i++)
            expected_sum += (uint32_t)((uint8_t *)in.data)[i] << i % 4 * 8;
        assert_int_equal(rungs_bdi_encode(in.data, n, line, stream.data, &words, one->threads),
                         RUNGS_OK);
        assert_int_equal(rungs_bdi_describe(stream.data, words, &found_n, &found_line), RUNGS_OK);
        assert_true(found_n == n && found_line == line);
        assert_int_equal(rungs_bdi_decode(stream.data, words, out.data, n, line, one->threads),
                         RUNGS_OK);
        assert_int_equal(memcmp(in.data, out.data, n), 0);
        assert_int_equal(rungs_bdi_sum(stream.data, words, &sum, n, line, one->threads), RUNGS_OK);
        assert_int_equal(sum, expected_sum);
        guarded_free(in), guarded_free(out), guarded_free(stream);
    }
}

static rungs_status decode_short_lines(const uint32_t *stream, uint64_t words, uint8_t *out,
                                       uint64_t n, int threads) {
    return rungs_bdi_decode(stream, words, out, n, 32, threads);
}

TEST(every_flipped_bit_and_every_cut_is_found) {
    enum { N = 2500, LINE = 32, ROOM = 700 };
    guarded in = paper_lines_at_random(N, 0);
    uint32_t whole[ROOM];
    uint64_t words;
    assert_true(rungs_bdi_bound(N, LINE) <= ROOM);
    assert_int_equal(rungs_bdi_encode(in.data, N, LINE, whole, &words, 1), RUNGS_OK);
    assert_all_damage_is_found(decode_short_lines, whole, words, N);
    guarded_free(in);
}

TEST(bad_arguments_are_refused) {
    uint8_t bytes[64] = {0};
    uint32_t stream[64] = {0};
    uint64_t words;
    assert_int_equal(rungs_bdi_bound(64, 48), 0);
    assert_int_equal(rungs_bdi_bound(UINT64_MAX, 64), 0);
    const rungs_status refused[] = {
        rungs_bdi_encode(bytes, 64, 48, stream, &words, 0),
        rungs_bdi_encode(NULL, 64, 64, stream, &words, 0),
        rungs_bdi_encode((uint8_t *)stream, 64, 64, stream, &words, 0),
        rungs_bdi_encode(bytes, 64, 64, stream, NULL, 0),
        rungs_bdi_decode(stream, 64, NULL, 64, 64, 0),
        rungs_bdi_decode(stream, 64, bytes, 64, 64, -1),
        rungs_bdi_sum(stream, 64, NULL, 64, 64, 0),
        rungs_bdi_describe(stream, 64, &words, NULL),
    };
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_int_equal(refused[i], RUNGS_BAD_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_get_the_records_worked_out_on_paper),
        cmocka_unit_test(screening_never_changes_the_choice),
        cmocka_unit_test(screening_turns_away_words_that_lie_far_apart),
        cmocka_unit_test(decoding_undoes_encoding_and_sums_agree),
        cmocka_unit_test(every_flipped_bit_and_every_cut_is_found),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return run_for_isa(tests, COUNT_OF(tests));
}
