#include "tests/unit/library.h"

#include "core/portable.h"
#include "rungs.h"

typedef struct codec {
    size_t size;
    rungs_status (*encode)(const void *in, uint64_t n, void *values, uint32_t *lengths,
                           uint64_t *runs, int threads);
    rungs_status (*decode)(const void *values, const uint32_t *lengths, uint64_t runs, void *out,
                           uint64_t capacity, uint64_t *length, int threads);
} codec;

#define UNTYPED(name, size)                                                                        \
    static rungs_status encode_##name(const void *in, uint64_t n, void *values, uint32_t *lengths, \
                                      uint64_t *runs, int threads) {                               \
        return rungs_rle_encode_##name(in, n, values, lengths, runs, threads);                     \
    }                                                                                              \
    static rungs_status decode_##name(const void *values, const uint32_t *lengths, uint64_t runs,  \
                                      void *out, uint64_t capacity, uint64_t *length,              \
                                      int threads) {                                               \
        return rungs_rle_decode_##name(values, lengths, runs, out, capacity, length, threads);     \
    }                                                                                              \
    static const codec name = {size, encode_##name, decode_##name};
UNTYPED(u8, 1)
UNTYPED(u16, 2)
UNTYPED(u32, 4)
UNTYPED(u64, 8)
static const codec *const codecs[] = {&u8, &u16, &u32, &u64};

/* Runs whose neighbours differ in one bit, and the elements that they stand for. */
typedef struct coded {
    const codec *as;
    guarded data;
    char *values;
    uint32_t *lengths;
    size_t runs;
} coded;

static coded make_runs(const codec *as, const trial *how, uint64_t shortest, uint64_t longest) {
    size_t size = as->size, n = how->bytes / size, room = 4 * n + 64;
    coded made = {as, guarded_new(n, size, how->offset), must_calloc(room, size),
                  must_calloc(room, sizeof(uint32_t)), 0};
    uint64_t value = next_random();
    for (size_t at = 0; at < n; made.runs++) {
        size_t length = min_u64(n - at, shortest + next_random() % (longest - shortest + 1));
        value ^= UINT64_C(1) << next_random() % (8 * size);
        memcpy(made.values + made.runs * size, &value, size);
        made.lengths[made.runs] = (uint32_t)length;
        for (size_t i = 0; i < length * size; i++)
            ((uint8_t *)made.data.data)[at * size + i] = (uint8_t)(value >> 8 * (i & (size - 1)));
        at += length;
    }
    return made;
}

static void free_runs(coded made) {
    guarded_free(made.data);
    free(made.values);
    free(made.lengths);
}

static void check_encode(const coded *made, const trial *how, bool with_lengths) {
    size_t size = made->as->size, n = made->data.bytes / size;
    guarded values = guarded_new(n, size, how->offset);
    guarded lengths = guarded_new(with_lengths ? n : 0, sizeof(uint32_t), how->offset);
    uint64_t runs = JUNK;
    assert_int_equal(made->as->encode(made->data.data, n, values.data,
                                      with_lengths ? lengths.data : NULL, &runs, how->threads),
                     RUNGS_OK);
    assert_int_equal(runs, made->runs);
    assert_int_equal(memcmp(values.data, made->values, runs * size), 0);
    assert_int_equal(memcmp(lengths.data, made->lengths, with_lengths * runs * sizeof(uint32_t)),
                     0);
    guarded_free(values);
    guarded_free(lengths);
}

static void check_decode(const coded *made, int threads) {
    size_t n = made->data.bytes / made->as->size;
    guarded out = guarded_new(n, made->as->size, next_random() % 64);
    uint64_t length = JUNK;
    assert_int_equal(
        made->as->decode(made->values, made->lengths, made->runs, out.data, n, &length, threads),
        RUNGS_OK);
    assert_int_equal(length, n);
    assert_int_equal(memcmp(out.data, made->data.data, out.bytes), 0);
    guarded_free(out);
}

/* The large trials are shared out among the widths. */
TEST(encoding_finds_the_runs_and_decoding_undoes_it) {
    static const uint64_t longest[] = {1, 3, 12, 40, 1200, 300000, UINT32_MAX};
    for (size_t k = 0; k < COUNT_OF(codecs); k++)
        for (size_t i = 0; i < COUNT_OF(longest); i++)
            FOR_EACH_TRIAL(how) {
                if (how->bytes > SHARED_BYTES && (k + i + (size_t)(how - trials)) % 3)
                    continue;
                coded made = make_runs(codecs[k], how, 1, longest[i]);
                check_encode(&made, how, true);
                check_encode(&made, how, false);
                check_decode(&made, how->threads);
                free_runs(made);
            }
}

TEST(empty_runs_write_nothing) {
    for (size_t k = 0; k < COUNT_OF(codecs); k++)
        FOR_EACH_TRIAL(how) {
            if (how->bytes > SHARED_BYTES && (k + (size_t)(how - trials)) % 3)
                continue;
            coded made = make_runs(codecs[k], how, 0, 2);
            check_decode(&made, how->threads);
            free_runs(made);
        }
}

TEST(one_huge_run_may_hide_among_empty_ones) {
    enum { RUNS = 1 << 20, LENGTH = STREAMING_BYTES + 3 };
    coded made = {&u8, guarded_new(LENGTH, 1, 0), must_calloc(RUNS, 1),
                  must_calloc(RUNS, sizeof(uint32_t)), RUNS};
    memset(made.data.data, 9, LENGTH);
    for (size_t place = 0; place < RUNS; place += RUNS / 3) {
        made.values[place] = 9;
        made.lengths[place] = LENGTH;
        check_decode(&made, 6);
        made.values[place] = 0;
        made.lengths[place] = 0;
    }
    free_runs(made);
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
    assert_int_equal(rungs_rle_encode(in, n, values, NULL, &runs, 2), RUNGS_OK);
    assert_int_equal(runs, 3); /* `unique` has no lengths to overflow */
    assert_memory_equal(values, "\1\0\7", 3);
    munmap(in, n);
    munmap(values, n);
    munmap(lengths, n * sizeof *lengths);
}

TEST(bad_arguments_are_refused) {
    uint8_t in[1] = {0}, values[1] = {0};
    uint32_t lengths[1] = {1}, wide[3] = {0};
    uint64_t count;
    assert_int_equal(rungs_rle_encode(NULL, 0, NULL, NULL, &count, 0), RUNGS_OK);
    assert_int_equal(rungs_rle_decode(NULL, NULL, 0, NULL, 0, &count, 0), RUNGS_OK);
    const rungs_status refused[] = {
        rungs_rle_encode(in, 1, NULL, lengths, &count, 0),
        rungs_rle_encode_u32(wide, 2, wide + 1, NULL, &count, 0),
        rungs_rle_decode_u32(wide + 1, (uint32_t[]){2}, 1, wide, 2, &count, 0),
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
