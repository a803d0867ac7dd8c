#include "suites/segments/segmented.h"

static bool settle(rungs_case *job) {
    return settle_segmented(job, FOLD_TOTAL);
}

static void solve(rungs_case *job) {
    solve_segmented(job, FOLD_TOTAL);
}

/* clang-format off */
static const rungs_problem segmented_reduce = {
    .name = "segmented-reduce",
    .order = 64,
    .summary = "each segment of a sequence, combined by an operator into one value",
    .counted = "bytes in + offsets + bytes out",
    .parameters = {SEGMENTED_PARAMETERS},
    .narrow_dataset = narrow_operator_dataset,
    .settle = settle,
    .solve = solve,
    .diagnose = diagnose_operator,
    .presets = {
        SEGMENTED_PRESETS(""),
        .headline = {
            "--size 2^28 --segments skewed:32 --rung " TOP_RUNGS,
            "--size 2^28 --segments geometric:4,even:4194304 --rung " GPU_TOP_RUNGS},
    },
};
/* clang-format on */
RUNGS_REGISTER_PROBLEM(segmented_reduce)
