/* Seeded properties: the histogram and the reduction by tag agree with exact arithmetic over random
 * types, ranges, lengths, alignments, thread counts and floating-point modes. */
#include "tests/unit/histograms.h"
#include "tests/unit/random_ranges.h"

#include <fenv.h>
#ifdef __x86_64__
#include <xmmintrin.h>
#endif

static rungs_bins random_bins(sample_type type) {
    rungs_bins bins = {1 + (uint32_t)random_size(random_below(8) ? 10 : 16),
                       random_below(3) ? 1 : 3};
    bins.channels |= random_below(3) ? 0 : RUNGS_CLOSED_RANGE;
    int bits = random_below(3) ? 8 * (int)sample_sizes[type] : 45;
    if (type >= F32)
        draw_real_range(&bins);
    while (!(bins.lo < bins.hi)) {
        bins.lo = random_sign((double)random_size(bits));
        bins.hi = bins.lo + (double)(random_below(4) ? random_size(bits)
                                                     : (uint64_t)bins.bins << random_below(16));
    }
    return bins;
}

static trial random_trial(void) {
    return (trial){random_size(random_below(8) ? 15 : 20), (int)random_below(5), random_below(64)};
}

TEST(histograms_are_exact) {
    for (int round = 0; round < 3000; round++) {
        sample_type type = (sample_type)random_below(F64 + 1);
        trial how = random_trial();
        check(type, random_bins(type), &how);
    }
}

/* The rungs work an edge out, and the reference searches for it. */
TEST(both_ways_find_the_same_edges) {
    for (int round = 0; round < 3000; round++) {
        rungs_bins bins = random_bins(F64);
        bins.bins = round % 100 ? 1 + bins.bins % 64 : bins.bins;
        binning rule = binning_for(bins, true);
        reference_bins exact = exact_bins(F64, bins);
        for (uint32_t k = 0; k <= bins.bins; k++)
            if (edge_of(&rule, k) != exact.edges[k])
                fail_msg("edge %u of %u over %a:%a", k, bins.bins, bins.lo, bins.hi);
        free(exact.edges);
    }
}

static void expect_bin(rungs_bins bins, double sample, uint32_t bin) {
    uint64_t counts[16];
    assert_int_equal(histogram(F64, &sample, 1, bins, counts, 1), RUNGS_OK);
    for (uint32_t k = 0; k < bins.bins; k++)
        assert_int_equal(counts[k], k == bin);
    reference_bins exact = exact_bins(F64, bins);
    assert_int_equal(reference_bin(&exact, sample), bin);
    free(exact.edges);
}

TEST(bins_worked_out_in_fractions) {
    const uint32_t closed = 1 | RUNGS_CLOSED_RANGE;
    expect_bin((rungs_bins){9, 1, 0.7, 1.6}, 1.0, 3);
    expect_bin((rungs_bins){9, 1, 0.7, 1.6}, 1.3, 6);
    expect_bin((rungs_bins){10, 1, 0, 1}, 0.3, 2);
    expect_bin((rungs_bins){2, closed, 0, 1}, 0.5, 1);
    expect_bin((rungs_bins){2, closed, 0, 1}, 1, 1);
    expect_bin((rungs_bins){2, 1, 0, 1}, 1, 2);
    expect_bin((rungs_bins){2, 1, -DBL_MAX, DBL_MAX}, -DBL_TRUE_MIN, 0);
    expect_bin((rungs_bins){2, 1, DBL_TRUE_MIN, 0x1p1023}, 0x1p1022, 0);
    expect_bin((rungs_bins){2, 1, -DBL_TRUE_MIN, 0x1p1023}, 0x1p1022, 1);
    expect_bin((rungs_bins){16, 1, 0, 3 * DBL_TRUE_MIN}, DBL_TRUE_MIN, 5);
    expect_bin((rungs_bins){4, 1, 0, INFINITY}, DBL_MAX, 3);
    expect_bin((rungs_bins){4, 1, DBL_MAX, INFINITY}, DBL_MAX, 0);
}

TEST(the_callers_mode_changes_nothing) {
    static const int roundings[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    for (int round = 0; round < 60; round++) {
        sample_type type = round % 2 ? F32 : F64;
        double tiny = type == F32 ? FLT_MIN : DBL_MIN;
        rungs_bins bins =
            round % 4 < 2 ? (rungs_bins){7, 1, -tiny / 3, tiny / 2} : random_bins(type);
        trial how = {round % 5 ? 4000 : 1 << 19, 3, 1};
        histogram_case own = draw_case(type, bins, &how);
        fenv_t usual;
        fegetenv(&usual);
        fesetround(roundings[round % 3]);
#ifdef __x86_64__
        enum { FLUSH_BOTH_WAYS = 0x8040 };
        _mm_setcsr(_mm_getcsr() | FLUSH_BOTH_WAYS);
#endif
        run_case(&own, how.threads);
        int left_in = fegetround();
        fesetenv(&usual);
        assert_int_equal(left_in, roundings[round % 3]);
        judge_case(own);
    }
}

/* Stretches of noise alternate with stretches in which one tag is much the commonest. */
TEST(sums_by_tag_are_exact) {
    for (int round = 0; round < 500; round++) {
        trial how = random_trial();
        uint32_t bins = round % 16 ? 1 + (uint32_t)random_size(16) : RUNGS_MAX_BINS;
        size_t n = how.bytes / 2;
        guarded tags = guarded_new(n, sizeof(uint16_t), how.offset),
                values = guarded_new(n, sizeof(uint32_t), random_below(16)),
                sums = guarded_new(bins, sizeof(uint64_t), random_below(8)),
                room = guarded_new(rungs_reduce_by_tag_scratch(bins, how.threads), 1, 1);
        uint64_t *expected = must_calloc(bins, sizeof *expected), common = random_below(bins + 1);
        for (size_t i = 0; i < n; i++) {
            bool noise = i / 5003 % 2 == 0 || random_below(8) == 0;
            uint16_t tag = ((uint16_t *)tags.data)[i] =
                (uint16_t)(noise ? random_below(bins + bins / 8 + 1) : common);
            uint32_t value = ((uint32_t *)values.data)[i] = (uint32_t)next_random();
            if (tag < bins)
                expected[tag] += value;
        }
        assert_int_equal(rungs_reduce_by_tag(tags.data, values.data, n, bins, sums.data, room.data,
                                             room.bytes, how.threads),
                         RUNGS_OK);
        assert_memory_equal(sums.data, expected, sums.bytes);
        free(expected);
        guarded_free(tags);
        guarded_free(values);
        guarded_free(sums);
        guarded_free(room);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(histograms_are_exact),
        cmocka_unit_test(both_ways_find_the_same_edges),
        cmocka_unit_test(bins_worked_out_in_fractions),
        cmocka_unit_test(the_callers_mode_changes_nothing),
        cmocka_unit_test(sums_by_tag_are_exact),
    };
    return run_for_isa(tests, COUNT_OF(tests));
}
