#include "tests/unit/library.h"

#include "core/portable.h"

/* Runs whose neighbours differ, and the bytes that they stand for. */
typedef struct coded {
    guarded bytes;
    uint8_t *values;
    uint32_t *lengths;
    size_t runs;
} coded;

static coded make_runs(const trial *how, uint64_t shortest, uint64_t longest) {
    size_t n = how->bytes, room = 4 * n + 64;
    coded made = {guarded_new(n, 1, how->offset), must_calloc(room, 1),
                  must_calloc(room, sizeof(uint32_t)), 0};
    uint8_t value = 0;
    for (size_t at = 0; at < n; made.runs++) {
        size_t length = min_u64(n - at, shortest + next_random() % (longest - shortest + 1));
        value += 1 + next_random() % 255;
        made.values[made.runs] = value;
        made.lengths[made.runs] = (uint32_t)length;
        memset((uint8_t *)made.bytes.data + at, value, length);
        at += length;
    }
    return made;
}

static void free_runs(coded made) {
    guarded_free(made.bytes);
    free(made.values);
    free(made.lengths);
}

static void check_decode(const uint8_t *values, const uint32_t *lengths, uint64_t runs,
                         guarded expected, int threads) {
    guarded out = guarded_new(expected.bytes, 1, next_random() % 64);
    uint64_t length = JUNK;
    assert_int_equal(rungs_rle_decode(values, lengths, runs, out.data, out.bytes, &length, threads),
                     RUNGS_OK);
    assert_int_equal(length, expected.bytes);
    assert_int_equal(memcmp(out.data, expected.data, length), 0);
    guarded_free(out);
}

TEST(encoding_finds_the_runs_and_decoding_undoes_it) {
    static const uint64_t longest[] = {1, 3, 40, 1200, 300000, UINT32_MAX};
    for (size_t i = 0; i < COUNT_OF(longest); i++) {
        FOR_EACH_TRIAL(how) {
            coded made = make_runs(how, 1, longest[i]);
            guarded values = guarded_new(how->bytes, 1, how->offset);
            guarded lengths = guarded_new(how->bytes, sizeof(uint32_t), how->offset);
            uint64_t runs = JUNK;
            assert_int_equal(rungs_rle_encode(made.bytes.data, how->bytes, values.data,
                                              lengths.data, &runs, how->threads),
                             RUNGS_OK);
            assert_int_equal(runs, made.runs);
            assert_int_equal(memcmp(values.data, made.values, runs), 0);
            assert_int_equal(memcmp(lengths.data, made.lengths, runs * sizeof(uint32_t)), 0);
            check_decode(values.data, lengths.data, runs, made.bytes, how->threads);
            guarded_free(values);
            guarded_free(lengths);
            free_runs(made);
        }
    }
}

TEST(empty_runs_write_nothing) {
    FOR_EACH_TRIAL(how) {
        coded made = make_runs(how, 0, 2);
        check_decode(made.values, made.lengths, made.runs, made.bytes, how->threads);
        free_runs(made);
    }
}

TEST(one_huge_run_may_hide_among_empty_ones) {
    enum { RUNS = 1 << 20, LENGTH = STREAMING_BYTES + 3 };
    uint8_t *values = must_calloc(RUNS, 1);
    uint32_t *lengths = must_calloc(RUNS, sizeof *lengths);
    guarded expected = guarded_new(LENGTH, 1, 0);
    memset(expected.data, 9, LENGTH);
    for (size_t place = 0; place < RUNS; place += RUNS / 3) {
        values[place] = 9;
        lengths[place] = LENGTH;
        check_decode(values, lengths, RUNS, expected, 6);
        values[place] = lengths[place] = 0;
    }
    guarded_free(expected);
    free(values);
    free(lengths);
}

TEST(a_small_output_is_reported_and_not_overrun) {
    const uint8_t values[] = {1, 2, 3};
    const uint32_t lengths[] = {5, UINT32_MAX, 2}; /* 6 in 32-bit arithmetic */
    guarded out = guarded_new(6, 1, 0);
    uint64_t length;
    assert_int_equal(rungs_rle_decode(values, lengths, 3, out.data, 6, &length, 0),
                     RUNGS_OUTPUT_TOO_SMALL);
    assert_int_equal(length, (uint64_t)UINT32_MAX + 7);
    assert_int_equal(rungs_rle_decode(values, lengths, 1, NULL, 0, &length, 0),
                     RUNGS_OUTPUT_TOO_SMALL);
    assert_int_equal(length, 5);
    guarded_free(out);
}

/* The long run ends inside a whole line on one thread, and in the input's last bytes on two. */
TEST(a_run_past_32_bits_is_split) {
    uint64_t end = (uint64_t)RUNGS_MAX_RUN + 3, n = end + 200, runs;
    uint8_t *in = map_zeros(n), *values = map_zeros(n);
    uint32_t *lengths = map_zeros(n * sizeof *lengths);
    in[0] = 1;
    memset(in + end, 7, n - end);
    for (int threads = 1; threads <= 2; threads++) {
        uint32_t tail = threads == 1 ? 200 : 1;
        assert_int_equal(rungs_rle_encode(in, end + tail, values, lengths, &runs, threads),
                         RUNGS_OK);
        const uint32_t expected[] = {1, RUNGS_MAX_RUN, 2, tail};
        assert_int_equal(runs, 4);
        assert_memory_equal(values, "\1\0\0\7", 4);
        assert_memory_equal(lengths, expected, sizeof expected);
    }
    munmap(in, n);
    munmap(values, n);
    munmap(lengths, n * sizeof *lengths);
}

TEST(bad_arguments_are_refused) {
    uint8_t in[1] = {0}, values[1] = {0};
    uint32_t lengths[1] = {1};
    uint64_t count;
    assert_int_equal(rungs_rle_encode(NULL, 0, NULL, NULL, &count, 0), RUNGS_OK);
    assert_int_equal(rungs_rle_decode(NULL, NULL, 0, NULL, 0, &count, 0), RUNGS_OK);
    const rungs_status refused[] = {
        rungs_rle_encode(in, 1, values, NULL, &count, 0),
        rungs_rle_encode(in, 1, in, lengths, &count, 0),
        rungs_rle_encode(in, 1, values, lengths, NULL, 0),
        rungs_rle_decode(values, lengths, 1, NULL, 1, &count, 0),
        rungs_rle_decode(values, lengths, 1, values, 1, &count, 0),
        rungs_rle_decode(values, lengths, 1, in, 1, &count, -1),
    };
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_int_equal(refused[i], RUNGS_BAD_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(encoding_finds_the_runs_and_decoding_undoes_it),
        cmocka_unit_test(empty_runs_write_nothing),
        cmocka_unit_test(one_huge_run_may_hide_among_empty_ones),
        cmocka_unit_test(a_small_output_is_reported_and_not_overrun),
        cmocka_unit_test(a_run_past_32_bits_is_split),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return run_for_isa(tests, COUNT_OF(tests));
}
