#include "tests/unit/library.h"

#include <math.h>

#include "rungs.h"

/* An operator on the bits of its elements. */
typedef struct any_operator {
    size_t size;
    rungs_status (*reduce)(rungs_keys, const void *, void *, uint64_t, uint64_t *, int);
    void (*draw)(void *value);
    void (*combine)(void *total, const void *value);
} any_operator;

/* The floats are whole, so that any order of summing is exact. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define OPERATOR(name, type, drawn, combined)                                                      \
    static rungs_status reduce_##name(rungs_keys keys, const void *in, void *out, uint64_t n,      \
                                      uint64_t *runs, int threads) {                               \
        return rungs_reduce_by_key_##name(keys, in, out, n, runs, threads);                        \
    }                                                                                              \
    static void draw_##name(void *value) {                                                         \
        uint64_t bits = next_random();                                                             \
        memcpy(value, &(type[]){drawn}, sizeof(type));                                             \
    }                                                                                              \
    static void combine_##name(void *total, const void *value) {                                   \
        type a = *(const type *)total, b = *(const type *)value;                                   \
        memcpy(total, &(type[]){combined}, sizeof(type));                                          \
    }                                                                                              \
    static any_operator name = {sizeof(type), reduce_##name, draw_##name, combine_##name};
/* NOLINTEND(bugprone-macro-parentheses) */
OPERATOR(sum_u32, uint32_t, (uint32_t)bits, a + b)
OPERATOR(sum_u64, uint64_t, bits, a + b)
OPERATOR(sum_f32, float, bits % 8 ? (float)(bits % 5) : -0.0F, a + b)
OPERATOR(min_i32, int32_t, (int32_t)bits, a < b ? a : b)
OPERATOR(max_f64, double, bits % 999 ? (double)(int32_t)bits : NAN, isnan(a) || a > b ? a : b)
OPERATOR(affine, rungs_affine, ((rungs_affine){(uint32_t)bits | 1, (uint32_t)(bits >> 32)}),
         ((rungs_affine){b.a * a.a, b.a *a.b + b.b}))

/* Neighbouring runs' keys differ in one bit. */
static void make_keys(char *keys, size_t size, size_t n, uint64_t mean_run) {
    uint64_t key = 0;
    for (size_t i = 0; i < n; i++) {
        uint64_t bits = next_random();
        key ^= (uint64_t)((bits & (mean_run - 1)) == 0) << (bits >> 58) % (8 * size);
        memcpy(keys + i * size, &key, size);
    }
}

static void check(const any_operator *op, size_t key_size, const trial *how, uint64_t mean_run) {
    size_t n = how->bytes / key_size, size = op->size;
    guarded keys = guarded_new(n, key_size, how->offset),
            in = guarded_new(n, size, how->offset / 2);
    guarded names = guarded_new(n, key_size, how->offset / 3),
            out = guarded_new(n, size, how->offset);
    char *expected_keys = must_calloc(n + 1, key_size), *expected = must_calloc(n + 1, size);
    uint64_t count = 0, runs = JUNK;
    make_keys(keys.data, key_size, n, mean_run);
    for (size_t i = 0; i < n; i++) {
        char *key = (char *)keys.data + i * key_size, *value = (char *)in.data + i * size;
        op->draw(value);
        if (i > 0 && memcmp(key - key_size, key, key_size) == 0) {
            op->combine(expected + (count - 1) * size, value);
        } else {
            memcpy(expected_keys + count * key_size, key, key_size);
            memcpy(expected + count++ * size, value, size);
        }
    }
    assert_int_equal(op->reduce((rungs_keys){keys.data, names.data, key_size}, in.data, out.data, n,
                                &runs, how->threads),
                     RUNGS_OK);
    if (runs != count || memcmp(names.data, expected_keys, count * key_size) != 0 ||
        memcmp(out.data, expected, count * size) != 0)
        fail_msg("%zu-byte keys, n %zu, runs of %d, %d threads", key_size, n, (int)mean_run,
                 how->threads);
    free(expected_keys);
    free(expected);
    guarded_free(keys);
    guarded_free(in);
    guarded_free(names);
    guarded_free(out);
}

static void matches_a_loop(void **state) {
    FOR_EACH_TRIAL(how) {
        for (int i = 0; i < 4; i++)
            check(*state, i % 2 ? 8 : 4, how, (uint64_t)1 << next_random() % (i < 2 ? 6 : 20));
    }
}

TEST(a_float_sum_has_the_same_bits_on_any_threads_and_at_any_address) {
    enum { N = STREAMING_BYTES / sizeof(float) + 77, SHIFTS = 5 };
    uint32_t *keys = must_calloc(N, sizeof *keys), *names = must_calloc(N, sizeof *names);
    float *in = must_calloc(N + SHIFTS, sizeof *in), *first = must_calloc(N, sizeof *in);
    float *again = must_calloc(N + SHIFTS, sizeof *in);
    make_keys((char *)keys, sizeof *keys, N / 2, 64);
    for (size_t i = 0; i < N; i++)
        in[i] = (float)(next_random() % 1000) / 7;
    rungs_keys both = {keys, names, sizeof *keys};
    uint64_t runs = 0;
    assert_int_equal(rungs_reduce_by_key_sum_f32(both, in, first, N, &runs, 1), RUNGS_OK);
    assert_true(runs > 1000);
    for (int shift = 1; shift < SHIFTS; shift++) {
        memmove(in + shift, in + shift - 1, N * sizeof *in);
        rungs_reduce_by_key_sum_f32(both, in + shift, again + shift, N, &runs, shift);
        assert_int_equal(memcmp((char *)first, (char *)(again + shift), runs * sizeof *in), 0);
    }
    free(keys);
    free(names);
    free(in);
    free(first);
    free(again);
}

TEST(bad_arguments_are_refused) {
    uint32_t keys[2] = {0}, in[2] = {0}, names[2], out[2];
    uint64_t runs = JUNK;
    const rungs_keys good = {keys, names, 4};
    const rungs_keys bad[] = {{keys, names, 2}, {NULL, names, 4}, {keys, keys, 4}, {keys, out, 4}};
    assert_int_equal(rungs_reduce_by_key_sum_u32(bad[1], NULL, NULL, 0, &runs, 0), RUNGS_OK);
    assert_int_equal(runs, 0);
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_int_equal(rungs_reduce_by_key_sum_u32(bad[i], in, out, 2, &runs, 0),
                         RUNGS_BAD_ARGUMENT);
    assert_int_equal(rungs_reduce_by_key_sum_u32(good, in, in, 2, &runs, 0), RUNGS_BAD_ARGUMENT);
    assert_int_equal(rungs_reduce_by_key_sum_u32(good, in, out, 2, NULL, 0), RUNGS_BAD_ARGUMENT);
    assert_int_equal(rungs_reduce_by_key_sum_u32(good, in, out, 2, &runs, -1), RUNGS_BAD_ARGUMENT);
}

#define TEST_OF(name)                                                                              \
    { #name, matches_a_loop, NULL, NULL, &(name) }

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_OF(sum_u32),
        TEST_OF(sum_u64),
        TEST_OF(sum_f32),
        TEST_OF(min_i32),
        TEST_OF(max_f64),
        TEST_OF(affine),
        cmocka_unit_test(a_float_sum_has_the_same_bits_on_any_threads_and_at_any_address),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return run_for_isa(tests, COUNT_OF(tests));
}
