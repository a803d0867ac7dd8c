#include "tests/unit/library.h"

#include <math.h>
#include <pthread.h>

/* The exact operators, with each element as the low bits of a word. */
typedef enum exact_operator { SUM_U32, SUM_U64, MAX_U32, AFFINE } exact_operator;

static uint64_t apply(exact_operator op, uint64_t earlier, uint64_t later) {
    if (op == MAX_U32)
        return earlier > later ? earlier : later;
    if (op != AFFINE)
        return earlier + later;
    uint32_t a = (uint32_t)later * (uint32_t)earlier;
    uint32_t b = (uint32_t)later * (uint32_t)(earlier >> 32) + (uint32_t)(later >> 32);
    return (uint64_t)b << 32 | a;
}

static rungs_status scan_exact(exact_operator op, const void *in, void *out, size_t n,
                               rungs_scan_kind kind, int threads) {
    switch (op) {
    case SUM_U32:
        return rungs_scan_sum_u32(in, out, n, kind, threads);
    case SUM_U64:
        return rungs_scan_sum_u64(in, out, n, kind, threads);
    case MAX_U32:
        return rungs_scan_max_u32(in, out, n, kind, threads);
    default:
        return rungs_scan_affine(in, out, n, kind, threads);
    }
}

static void check_exact(exact_operator op, const trial *how, rungs_scan_kind kind, bool in_place) {
    size_t size = op == SUM_U32 || op == MAX_U32 ? 4 : 8, n = how->bytes / size;
    guarded in = guarded_new(n, size, how->offset / 2), out = guarded_new(n, size, how->offset);
    char *expected = must_calloc(n + 1, size), *source = in_place ? out.data : in.data;
    for (uint64_t i = 0, total = op == AFFINE; i < n; i++) {
        /* A maximum must keep rising, and a product stay odd, for late elements to matter. */
        uint64_t value = op == MAX_U32 ? i * 2000 + next_random() % 30000 : next_random() | 1,
                 before = total;
        total = apply(op, total, value);
        memcpy(source + i * size, &value, size);
        memcpy(expected + i * size, kind == RUNGS_EXCLUSIVE ? &before : &total, size);
    }
    assert_int_equal(scan_exact(op, source, out.data, n, kind, how->threads), RUNGS_OK);
    if (memcmp(out.data, expected, n * size) != 0)
        fail_msg("operator %d, kind %d, n %zu, %d threads", op, kind, n, how->threads);
    free(expected);
    guarded_free(in);
    guarded_free(out);
}

TEST(exact_operators_match_a_loop) {
    for (exact_operator op = SUM_U32; op <= AFFINE; op++) {
        FOR_EACH_TRIAL(how) {
            check_exact(op, how, RUNGS_INCLUSIVE, false);
            check_exact(op, how, RUNGS_EXCLUSIVE, false);
            check_exact(op, how, next_random() % 2 ? RUNGS_INCLUSIVE : RUNGS_EXCLUSIVE, true);
        }
    }
}

static void check_floats(const trial *how, rungs_scan_kind kind) {
    size_t n = how->bytes / sizeof(float);
    guarded singles = guarded_new(n, sizeof(float), how->offset),
            doubles = guarded_new(n, sizeof(double), how->offset);
    float *in = must_calloc(n + 1, sizeof *in), *single_sums = singles.data;
    double *wide = must_calloc(n + 1, sizeof *wide), *double_sums = doubles.data, exact = 0;
    for (size_t i = 0; i < n; i++) /* multiples of 2^-24, which doubles add exactly */
        wide[i] = in[i] = (float)(next_random() >> 40) * 0x1p-24F;
    assert_int_equal(rungs_scan_sum_f32(in, single_sums, n, kind, how->threads), RUNGS_OK);
    assert_int_equal(rungs_scan_sum_f64(wide, double_sums, n, kind, how->threads), RUNGS_OK);
    for (size_t i = 0; i < n; exact += wide[i++]) {
        double expected = kind == RUNGS_EXCLUSIVE ? exact : exact + wide[i];
        if (double_sums[i] != expected || !(fabs(single_sums[i] - expected) <= 0x1p-19 * expected))
            fail_msg("at %zu of %zu: %a and %a, not %a", i, n, single_sums[i], double_sums[i],
                     expected);
    }
    free(in);
    free(wide);
    guarded_free(singles);
    guarded_free(doubles);
}

TEST(float_sums_stay_close) {
    FOR_EACH_TRIAL(how) {
        check_floats(how, RUNGS_INCLUSIVE);
        check_floats(how, RUNGS_EXCLUSIVE);
    }
}

TEST(float_bits_depend_on_neither_threads_nor_addresses) {
    enum { N = STREAMING_BYTES / sizeof(float) + 77, RUNS = 17 };
    float *in = must_calloc(N, sizeof *in), *first = must_calloc(N, sizeof *first);
    float *again = must_calloc(N + RUNS, sizeof *again);
    for (size_t i = 0; i < N; i++)
        in[i] = (float)(int16_t)next_random() * 0.1F;
    assert_int_equal(rungs_scan_sum_f32(in, first, N, RUNGS_INCLUSIVE, 1), RUNGS_OK);
    for (int run = 1; run < RUNS; run++) {
        assert_int_equal(rungs_scan_sum_f32(in, again + run, N, RUNGS_INCLUSIVE, run), RUNGS_OK);
        assert_int_equal(memcmp((char *)first, (char *)(again + run), N * sizeof *first), 0);
    }
    free(in);
    free(first);
    free(again);
}

TEST(a_sum_of_negative_zeros_is_negative_and_a_sum_of_nothing_is_not) {
    FOR_EACH_TRIAL(how) {
        size_t n = how->bytes / sizeof(float);
        float *singles = must_calloc(n + 1, sizeof *singles), single;
        double *doubles = must_calloc(n + 1, sizeof *doubles), twice;
        for (size_t i = 0; i < n; i++)
            doubles[i] = singles[i] = -0.0F;
        rungs_reduce_sum_f32(singles, &single, n, how->threads);
        rungs_reduce_sum_f64(doubles, &twice, n, how->threads);
        assert_true(!signbit(single) == (n == 0) && !signbit(twice) == (n == 0));
        for (rungs_scan_kind kind = RUNGS_INCLUSIVE; kind <= RUNGS_EXCLUSIVE; kind++) {
            rungs_scan_sum_f32(singles, singles, n, kind, how->threads);
            rungs_scan_sum_f64(doubles, doubles, n, kind, how->threads);
            for (size_t i = 0; i < n; i++) {
                bool no_terms = kind == RUNGS_EXCLUSIVE && i == 0;
                if (!signbit(singles[i]) != no_terms || !signbit(doubles[i]) != no_terms)
                    fail_msg("kind %d, at %zu of %zu", kind, i, n);
            }
        }
        free(singles);
        free(doubles);
    }
}

enum { CALLERS = 4, CALLER_N = BYTES_PER_THREAD + 5 };

static void *scan_repeatedly(void *mistakes) {
    uint32_t *data = must_calloc(CALLER_N, sizeof *data);
    for (uint32_t step = 1; step <= 20; step++) {
        for (size_t i = 0; i < CALLER_N; i++)
            data[i] = step;
        rungs_scan_sum_u32(data, data, CALLER_N, RUNGS_EXCLUSIVE, (int)step % 5);
        for (uint32_t i = 0; i < CALLER_N; i++)
            *(size_t *)mistakes += data[i] != i * step;
    }
    free(data);
    return NULL;
}

TEST(several_threads_may_call_at_once) {
    pthread_t callers[CALLERS];
    size_t mistakes[CALLERS] = {0};
    for (int i = 0; i < CALLERS; i++)
        assert_int_equal(pthread_create(&callers[i], NULL, scan_repeatedly, &mistakes[i]), 0);
    for (int i = 0; i < CALLERS; i++) {
        pthread_join(callers[i], NULL);
        assert_int_equal(mistakes[i], 0);
    }
}

TEST(bad_arguments_are_refused) {
    uint32_t data[4] = {0};
    assert_int_equal(rungs_scan_sum_u32(NULL, NULL, 0, RUNGS_INCLUSIVE, 0), RUNGS_OK);
    const rungs_status refused[] = {
        rungs_scan_sum_u32(NULL, data, 1, RUNGS_INCLUSIVE, 0),
        rungs_scan_sum_u32(data, NULL, 1, RUNGS_INCLUSIVE, 0),
        rungs_scan_sum_u32(data, data + 1, 3, RUNGS_INCLUSIVE, 0),
        rungs_scan_sum_u32(data, data, UINT64_MAX, RUNGS_INCLUSIVE, 0),
        rungs_scan_sum_u32(data, data, 4, (rungs_scan_kind)2, 0),
        rungs_scan_sum_u32(data, data, 4, RUNGS_INCLUSIVE, -1),
    };
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_int_equal(refused[i], RUNGS_BAD_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_operators_match_a_loop),
        cmocka_unit_test(float_sums_stay_close),
        cmocka_unit_test(float_bits_depend_on_neither_threads_nor_addresses),
        cmocka_unit_test(a_sum_of_negative_zeros_is_negative_and_a_sum_of_nothing_is_not),
        cmocka_unit_test(several_threads_may_call_at_once),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return run_for_isa(tests, COUNT_OF(tests));
}
