#include "tests/unit/library.h"

TEST(affine_maps_keep_their_order) {
    FOR_EACH_TRIAL(one) {
        size_t n = one->bytes / sizeof(rungs_affine);
        guarded in = guarded_new(n, sizeof(rungs_affine), one->offset);
        rungs_affine *maps = in.data, expected = {1, 0}, found;
        for (size_t i = 0; i < n; i++) {
            maps[i] = (rungs_affine){(uint32_t)next_random() | 1, (uint32_t)next_random()};
            expected = (rungs_affine){maps[i].a * expected.a, maps[i].a * expected.b + maps[i].b};
        }
        assert_int_equal(rungs_reduce_affine(maps, &found, n, one->threads), RUNGS_OK);
        assert_memory_equal(&found, &expected, sizeof found);
        guarded_free(in);
    }
}

TEST(a_float_sum_has_the_same_bits_on_any_threads_and_at_any_address) {
    enum { N = 1000003 };
    double *values = must_calloc(N + 1, sizeof *values), alone, shared;
    for (size_t i = 0; i < N; i++)
        values[i] = 1.0 / (double)(next_random() % 1000 + 1);
    assert_int_equal(rungs_reduce_sum_f64(values, &alone, N, 1), RUNGS_OK);
    memmove(values + 1, values, N * sizeof *values);
    for (int threads = 2; threads < 8; threads++) {
        assert_int_equal(rungs_reduce_sum_f64(values + 1, &shared, N, threads), RUNGS_OK);
        assert_memory_equal(&alone, &shared, sizeof alone);
    }
    free(values);
}

TEST(bad_arguments_are_refused) {
    uint32_t value = 5;
    uint16_t tag = 0;
    uint64_t sum, scratch[512];
    assert_int_equal(rungs_reduce_max_u32(NULL, &value, 0, 0), RUNGS_OK);
    assert_int_equal(value, 0);
    assert_int_equal(rungs_reduce_by_tag(&tag, &value, 1, 1, &sum, scratch, 8, 1),
                     RUNGS_SCRATCH_TOO_SMALL);
    const rungs_status refused[] = {
        rungs_reduce_sum_u32(NULL, &value, 1, 0),
        rungs_reduce_sum_u32(&value, NULL, 1, 0),
        rungs_reduce_sum_u32(&value, &value, 1, -1),
        rungs_reduce_by_tag(&tag, &value, 1, 0, &sum, scratch, sizeof scratch, 1),
        rungs_reduce_by_tag(NULL, &value, 1, 1, &sum, scratch, sizeof scratch, 1),
    };
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_int_equal(refused[i], RUNGS_BAD_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(affine_maps_keep_their_order),
        cmocka_unit_test(a_float_sum_has_the_same_bits_on_any_threads_and_at_any_address),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return run_for_isa(tests, COUNT_OF(tests));
}
