/* The tuned functions that rungs_add_operator makes, against a loop over the same combine(). */
#include "tests/unit/library.h"

#include "rungs_argmax.h"
#include "rungs_byte_xor.h"
#include "rungs_padded_16.h"
#include "rungs_recurrence.h"
#include "rungs_triangle_12.h"
#include "rungs_triangle_3.h"

/* An operator on bytes. Only the first `meaningful` of an element's are compared. */
typedef struct any_operator {
    size_t size, alignment, meaningful;
    void (*loop)(const void *in, void *totals, size_t n); /* n + 1 totals, from the identity on */
    rungs_status (*scan)(const void *in, void *out, size_t n, rungs_scan_kind kind, int threads);
    rungs_status (*reduce)(const void *in, void *out, size_t n, int threads);
} any_operator;

#define OPERATOR(name, meaningful)                                                                 \
    static void loop_##name(const void *in, void *out, size_t n) {                                 \
        rungs_##name##_elem *totals = out;                                                         \
        totals[0] = rungs_##name##_identity();                                                     \
        for (size_t i = 0; i < n; i++)                                                             \
            totals[i + 1] =                                                                        \
                rungs_##name##_combine(totals[i], ((const rungs_##name##_elem *)in)[i]);           \
    }                                                                                              \
    static rungs_status scan_##name(const void *in, void *out, size_t n, rungs_scan_kind kind,     \
                                    int threads) {                                                 \
        return rungs_scan_##name(in, out, n, kind, threads);                                       \
    }                                                                                              \
    static rungs_status reduce_##name(const void *in, void *out, size_t n, int threads) {          \
        return rungs_reduce_##name(in, out, n, threads);                                           \
    }                                                                                              \
    static any_operator name = {sizeof(rungs_##name##_elem),                                       \
                                _Alignof(rungs_##name##_elem),                                     \
                                meaningful,                                                        \
                                loop_##name,                                                       \
                                scan_##name,                                                       \
                                reduce_##name};
OPERATOR(argmax, 8)
OPERATOR(byte_xor, 1)
OPERATOR(padded_16, 12)
OPERATOR(triangle_12, 12)
OPERATOR(triangle_3, 3)

static void check(const any_operator *op, const trial *how, rungs_scan_kind kind, bool in_place) {
    size_t size = op->size, n = how->bytes / size;
    guarded in = guarded_new(n * size / op->alignment, op->alignment, how->offset / 2);
    guarded out = guarded_new(n * size / op->alignment, op->alignment, how->offset);
    uint8_t *source = in_place ? out.data : in.data, *totals = must_calloc(n + 2, size);
    for (size_t i = 0; i < n * size; i++) /* with this bit clear, no float is a NaN */
        source[i] = (uint8_t)next_random() & (i % 4 == 3 ? 0xbf : 0xff);
    op->loop(source, totals, n);

    assert_int_equal(op->reduce(source, totals + (n + 1) * size, n, how->threads), RUNGS_OK);
    assert_memory_equal(totals + (n + 1) * size, totals + n * size, op->meaningful);
    assert_int_equal(op->scan(source, out.data, n, kind, how->threads), RUNGS_OK);
    const uint8_t *expected = totals + (kind == RUNGS_INCLUSIVE ? size : 0);
    size_t stride = op->meaningful == size ? n : 1;
    for (size_t i = 0; i < n; i += stride)
        if (memcmp((uint8_t *)out.data + i * size, expected + i * size, stride * op->meaningful) !=
            0)
            fail_msg("kind %d, n %zu, %d threads", kind, n, how->threads);
    free(totals);
    guarded_free(in);
    guarded_free(out);
}

static void matches_a_loop(void **state) {
    FOR_EACH_TRIAL(how) {
        bool in_place = next_random() % 2;
        check(*state, how, RUNGS_INCLUSIVE, in_place);
        check(*state, how, RUNGS_EXCLUSIVE, !in_place);
    }
}

TEST(an_operator_that_rounds_has_the_same_bits_on_any_threads) {
    enum { N = STREAMING_BYTES / sizeof(rungs_recurrence_elem) + 77, RUNS = 6 };
    rungs_recurrence_elem *in = must_calloc(N, sizeof *in), *first = must_calloc(N, sizeof *in);
    rungs_recurrence_elem *again = must_calloc(N + RUNS, sizeof *in), alone, shared;
    double x = 0;
    for (size_t i = 0; i < N; i++) {
        in[i].a = 1 + (float)(int8_t)(next_random() | 1) * 0x1p-16F;
        in[i].b = (float)(next_random() % 1000) / 7;
        x = in[i].a * x + in[i].b;
    }
    assert_int_equal(rungs_scan_recurrence(in, first, N, RUNGS_INCLUSIVE, 1), RUNGS_OK);
    assert_int_equal(rungs_reduce_recurrence(in, &alone, N, 1), RUNGS_OK);
    assert_true(fabs(first[N - 1].b - x) < 1e-3 * x && fabs(alone.b - x) < 1e-3 * x);
    for (int run = 2; run < RUNS; run++) {
        rungs_scan_recurrence(in, again + run, N, RUNGS_INCLUSIVE, run);
        rungs_reduce_recurrence(in, &shared, N, run);
        assert_int_equal(memcmp((char *)first, (char *)(again + run), N * sizeof *in), 0);
        assert_memory_equal(&alone, &shared, sizeof alone);
    }
    free(in);
    free(first);
    free(again);
}

#define TEST_OF(name)                                                                              \
    { #name, matches_a_loop, NULL, NULL, &(name) }

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_OF(argmax),
        TEST_OF(byte_xor),
        TEST_OF(padded_16),
        TEST_OF(triangle_12),
        TEST_OF(triangle_3),
        cmocka_unit_test(an_operator_that_rounds_has_the_same_bits_on_any_threads),
    };
    return run_for_isa(tests, COUNT_OF(tests));
}
