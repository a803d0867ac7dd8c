#include "tests/unit/library.h"

static rungs_status compact(size_t size, bool is_float, const void *in, void *out, size_t n,
                            uint64_t *kept, int threads) {
    if (size == 4)
        return is_float ? rungs_compact_f32(in, out, n, kept, threads)
                        : rungs_compact_u32(in, out, n, kept, threads);
    return is_float ? rungs_compact_f64(in, out, n, kept, threads)
                    : rungs_compact_u64(in, out, n, kept, threads);
}

/* As floats, the random bits include NaNs, and the single bits subnormals and negative zero. */
static uint64_t draw(size_t size, unsigned percent) {
    if (next_random() % 100 >= percent)
        return 0;
    return next_random() % 4 ? next_random() >> (64 - 8 * size)
                             : (uint64_t)1 << next_random() % (8 * size);
}

static void check(size_t size, bool is_float, const trial *how, unsigned percent) {
    size_t n = how->bytes / size;
    guarded in = guarded_new(n, size, how->offset / 2), out = guarded_new(n, size, how->offset);
    char *expected = must_calloc(n + 1, size);
    uint64_t expected_count = 0, kept = JUNK, negative_zero = (uint64_t)1 << (8 * size - 1);
    for (size_t i = 0; i < n; i++) {
        uint64_t bits = draw(size, percent);
        memcpy((char *)in.data + i * size, &bits, size);
        if (bits != 0 && !(is_float && bits == negative_zero))
            memcpy(expected + expected_count++ * size, &bits, size);
    }
    assert_int_equal(compact(size, is_float, in.data, out.data, n, &kept, how->threads), RUNGS_OK);
    assert_int_equal(kept, expected_count);
    if (memcmp(out.data, expected, kept * size) != 0)
        fail_msg("%zu-byte elements, n %zu, %u%% kept, %d threads", size, n, percent, how->threads);
    free(expected);
    guarded_free(in);
    guarded_free(out);
}

TEST(the_non_zero_elements_are_kept_in_order) {
    static const unsigned percents[] = {0, 1, 50, 100};
    for (size_t size = 4; size <= 8; size *= 2) {
        for (size_t p = 0; p < COUNT_OF(percents); p++) {
            FOR_EACH_TRIAL(how) {
                check(size, false, how, percents[p]);
                check(size, true, how, percents[p]);
            }
        }
    }
}

TEST(bad_arguments_are_refused) {
    uint32_t in[2] = {0}, out[2];
    uint64_t kept = JUNK;
    assert_int_equal(rungs_compact_u32(NULL, NULL, 0, &kept, 0), RUNGS_OK);
    assert_int_equal(kept, 0);
    assert_int_equal(rungs_compact_u32(NULL, out, 2, &kept, 0), RUNGS_BAD_ARGUMENT);
    assert_int_equal(rungs_compact_u32(in, in, 2, &kept, 0), RUNGS_BAD_ARGUMENT);
    assert_int_equal(rungs_compact_u32(in, out, 2, NULL, 0), RUNGS_BAD_ARGUMENT);
    assert_int_equal(rungs_compact_u32(in, out, 2, &kept, -1), RUNGS_BAD_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_non_zero_elements_are_kept_in_order),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return run_for_isa(tests, COUNT_OF(tests));
}
