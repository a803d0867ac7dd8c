/* The library's minima and maxima, against the program's reference and against known answers. */
#include "rungs.h"
#include "suites/operators/extremes.h"
#include "tests/unit/library.h"

typedef struct extreme {
    rungs_type type;
    bool is_min;
    rungs_status (*scan)(const void *in, void *out, uint64_t n, rungs_scan_kind kind, int threads);
    rungs_status (*reduce)(const void *in, void *out, uint64_t n, int threads);
} extreme;

#define UNTYPED(name, type, is_min)                                                                \
    static rungs_status scan_##name(const void *in, void *out, uint64_t n, rungs_scan_kind kind,   \
                                    int threads) {                                                 \
        return rungs_scan_##name(in, out, n, kind, threads);                                       \
    }                                                                                              \
    static rungs_status reduce_##name(const void *in, void *out, uint64_t n, int threads) {        \
        return rungs_reduce_##name(in, out, n, threads);                                           \
    }                                                                                              \
    static const extreme name = {type, is_min, scan_##name, reduce_##name};
UNTYPED(min_u32, RUNGS_U32, true)
UNTYPED(min_i32, RUNGS_I32, true)
UNTYPED(min_f32, RUNGS_F32, true)
UNTYPED(min_f64, RUNGS_F64, true)
UNTYPED(max_u32, RUNGS_U32, false)
UNTYPED(max_i32, RUNGS_I32, false)
UNTYPED(max_f32, RUNGS_F32, false)
UNTYPED(max_f64, RUNGS_F64, false)
static const extreme *const extremes[] = {&min_u32, &min_i32, &min_f32, &min_f64,
                                          &max_u32, &max_i32, &max_f32, &max_f64};

static void expect_reference(const extreme *op, const char *in, size_t n, const trial *how,
                             rungs_scan_kind kind) {
    size_t size = rungs_type_size(op->type);
    guarded out = guarded_new(n, size, how->offset);
    uint64_t total = extreme_of_none(op->type, op->is_min), found = 0, next = 0;
    assert_int_equal(op->scan(in, out.data, n, kind, how->threads), RUNGS_OK);
    for (size_t i = 0; i < n; i++) {
        uint64_t before = total;
        memcpy(&next, in + i * size, size);
        memcpy(&found, (char *)out.data + i * size, size);
        total = extreme_of(op->type, op->is_min, total, next);
        assert_int_equal(found, kind == RUNGS_EXCLUSIVE ? before : total);
    }
    assert_int_equal(op->reduce(in, &found, n, how->threads), RUNGS_OK);
    assert_int_equal(found, total);
    guarded_free(out);
}

/* Noisy steps from the weakest number to the strongest, so that the answer keeps changing. A float
 * goes on into the NaNs. */
static uint64_t drifting(const extreme *op, size_t i, size_t n) {
    int bits = 8 * (int)rungs_type_size(op->type);
    uint64_t top = UINT64_C(1) << (bits - 1), step = (top - 1 + top) / (n + 40);
    uint64_t level = step * (i + next_random() % 40);
    if (op->type == RUNGS_U32 || op->type == RUNGS_I32)
        return (op->is_min ? ~level : level) ^ (op->type == RUNGS_I32 ? top : 0);
    uint64_t infinity = extreme_of_none(op->type, true);
    uint64_t value = level > infinity ? level - infinity : top | (infinity - level);
    return op->is_min ? value ^ top : value;
}

TEST(every_prefix_matches_the_reference) {
    for (size_t k = 0; k < COUNT_OF(extremes); k++)
        FOR_EACH_TRIAL(one) {
            size_t size = rungs_type_size(extremes[k]->type), n = one->bytes / size;
            if (one->bytes >= STREAMING_BYTES)
                continue;
            guarded in = guarded_new(n, size, one->offset);
            for (size_t i = 0; i < n; i++)
                memcpy((char *)in.data + i * size, &(uint64_t){drifting(extremes[k], i, n)}, size);
            expect_reference(extremes[k], in.data, n, one,
                             next_random() % 2 ? RUNGS_EXCLUSIVE : RUNGS_INCLUSIVE);
            guarded_free(in);
        }
}

/* From the weakest maximum to the strongest. Negated, it is the order of the minimum. */
static const uint32_t ladder[] = {0xff800000, 0xbf800000, 0x80000001, 0x80000000, 0x00000000,
                                  0x00000001, 0x3f800000, 0x7f800000, 0x7f800001, 0x7fc00000,
                                  0x7fffffff, 0xffffffff, 0xffc00000, 0xff800001};

TEST(zeros_and_nans_win_as_documented_from_any_place) {
    enum { N = 150 };
    for (uint32_t is_min = 0; is_min < 2; is_min++)
        for (size_t weak = 0; weak < COUNT_OF(ladder); weak++)
            for (size_t strong = weak; strong < COUNT_OF(ladder); strong++) {
                const extreme *op = is_min ? &min_f32 : &max_f32;
                uint32_t in[N], found, winner = ladder[strong] ^ is_min << 31;
                for (size_t i = 0; i < N; i++)
                    in[i] = ladder[weak] ^ is_min << 31;
                in[next_random() % N] = winner;
                assert_int_equal(op->reduce(in, &found, N, 1), RUNGS_OK);
                assert_int_equal(found, winner);
                expect_reference(op, (char *)in, N, &trials[1], RUNGS_INCLUSIVE);
            }
}

TEST(nothing_gives_the_far_end_of_the_type) {
    int32_t whole;
    double real;
    assert_int_equal(rungs_reduce_min_i32(NULL, &whole, 0, 0), RUNGS_OK);
    assert_true(whole == INT32_MAX);
    assert_int_equal(rungs_reduce_max_f64(NULL, &real, 0, 0), RUNGS_OK);
    assert_true(real == -INFINITY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_prefix_matches_the_reference),
        cmocka_unit_test(zeros_and_nans_win_as_documented_from_any_place),
        cmocka_unit_test(nothing_gives_the_far_end_of_the_type),
    };
    return run_for_isa(tests, COUNT_OF(tests));
}
