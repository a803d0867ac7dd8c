/* A byte is enough to correct every edge that the GPU's histogram estimates, over any range. */
#include "tests/unit/random_ranges.h"

#include "suites/histogram/ruler.h"

static void expect_exact_edges(rungs_bins bins) {
    binning rule = binning_for(bins, true);
    shortcut quick = shortcut_for(&rule);
    ruler along = ruler_for(&rule, &quick);
    for (uint32_t k = 0; k <= bins.bins; k++) {
        elem edge = rounded_up(edge_of(&rule, k));
        elem estimate = estimated_edge(&along, (elem)k + ROUNDER);
        if (corrected(estimate, correction_of(estimate, edge)) != edge)
            fail_msg("edge %u of %u over %a:%a is %a, estimated as %a", k, bins.bins, bins.lo,
                     bins.hi, edge, estimate);
    }
}

TEST(over_random_ranges) {
    for (int round = 0; round < 30000; round++) {
        rungs_bins bins = {1 + (uint32_t)random_size(round % 64 ? 8 : 16),
                           round % 3 ? 1 : 1 | RUNGS_CLOSED_RANGE};
        draw_real_range(&bins);
        expect_exact_edges(bins);
    }
}

TEST(over_ranges_that_end_at_limits) {
    static const double ends[] = {-DBL_MAX, -1e39,   -FLT_MAX,     -1,           -FLT_TRUE_MIN,
                                  -DBL_MIN, 0,       DBL_TRUE_MIN, FLT_TRUE_MIN, FLT_MIN,
                                  1,        FLT_MAX, 1e39,         DBL_MAX,      INFINITY};
    static const uint32_t counts[] = {1, 2, 3, 1000, RUNGS_MAX_BINS};
    for (size_t lo = 0; lo < COUNT_OF(ends); lo++)
        for (size_t hi = lo + 1; hi < COUNT_OF(ends); hi++)
            for (size_t i = 0; i < COUNT_OF(counts); i++)
                expect_exact_edges((rungs_bins){counts[i], 1, ends[lo], ends[hi]});
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(over_random_ranges),
                                       cmocka_unit_test(over_ranges_that_end_at_limits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
