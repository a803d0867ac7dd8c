#include "suites/segments/segmented.h"

static fold_kind kind_of(const rungs_case *job) {
    return rungs_parameter_is(job, "exclusive", "1") ? FOLD_EXCLUSIVE : FOLD_INCLUSIVE;
}

static bool settle(rungs_case *job) {
    return settle_segmented(job, kind_of(job));
}

static void solve(rungs_case *job) {
    solve_segmented(job, kind_of(job));
}

/* clang-format off */
static const rungs_problem segmented_scan = {
    .name = "segmented-scan",
    .order = 66,
    .summary = "every prefix of each segment of a sequence, combined by an operator",
    .counted = "bytes in + offsets + bytes out",
    .parameters = {SEGMENTED_PARAMETERS,
                   {"exclusive", "leave each element out of its own prefix", .is_flag = true}},
    .narrow_dataset = narrow_operator_dataset,
    .settle = settle,
    .solve = solve,
    .diagnose = diagnose_operator,
    .presets = {
        SEGMENTED_PRESETS(" --exclusive=0,1"),
        .headline = {"--size 2^28 --segments skewed:32 --rung " TOP_RUNGS},
    },
};
/* clang-format on */
RUNGS_REGISTER_PROBLEM(segmented_scan)
