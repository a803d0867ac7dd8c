#include "suites/operators/fold.h"
#include "suites/sizes.h"

static bool settle(bench_case *job, failure *why) {
    (void)why;
    settle_operator(job, ARGUMENT(reduce.in), ARGUMENT(reduce.out), 1);
    job->call.reduce.n = job->n;
    return true;
}

static void solve(bench_case *job) {
    fold_reference(job, FOLD_TOTAL);
}

#define EVERY_OPERATOR "--op sum,max,affine --type u32,u64,f32,f64"

/* clang-format off */
static const problem reduce = {
    .name = "reduce",
    .order = 60,
    .summary = "a whole sequence, combined by an operator into one value",
    .counted = "bytes in",
    .parameters = {OPERATOR_PARAMETERS},
    .presets = {
        [PRESET_USUAL] = LINES("--size " USUAL_SIZES),
        [PRESET_QUICK] = LINES("--size " QUICK_SIZES),
        [PRESET_FULL] = LINES(
            "--size " FULL_SIZES "," AWKWARD_SIZES,
            "--size 2^28 --rung " TOP_RUNGS,
            "--size 2^24 --block all --items all --threads all",
            "--size " USUAL_SIZES " --scope end-to-end --rung */tuned,gpu/cub",
            "--size 2^24 " EVERY_OPERATOR " --rung " TOP_RUNGS),
        [PRESET_HEADLINE] = LINES("--size 2^28 --rung " TOP_RUNGS),
        [PRESET_DEMO] = LINES("--data small --size 2^25"),
        [PRESET_CHECK] = LINES(
            "--op sum,affine --size " EDGE_SIZES,
            EVERY_OPERATOR " --size " FEW_EDGE_SIZES,
            "--type i32,i64 --size 10007",
            "--type f32,f64 --data small --size 10007,2^20+3",
            "--type f32,f64 --data extremes --size 1,2,3,1000",
            "--op max --data ramp:2^32-1 --size 33,10007,2^20+3 " USUAL_KNOBS,
            "--op affine --size 2^21+5",
            EVERY_OPERATOR " --size 1,33,10007,300007 --offset 1,3 " USUAL_KNOBS,
            "--op sum,affine --size " MANY_TILES " --rung */tuned " USUAL_KNOBS,
            "--type f32 --data constant --size 2^23+5 " USUAL_KNOBS,
            "--size 2^18+3 --repeat 300 --rung */tuned " USUAL_KNOBS,
            "--type f32 --data constant --size 2^20 --repeat 20 --same-bits " USUAL_KNOBS),
        [PRESET_CHECK_QUICK] = LINES(
            "--op sum,affine --size " FEW_EDGE_SIZES,
            EVERY_OPERATOR " --size 10007 --offset 0,1 " USUAL_KNOBS,
            "--type f32 --data small --size 70001 --repeat 3 " USUAL_KNOBS),
        [PRESET_CHECK_LARGE] = LINES("--size 2^31,2^32+1 " USUAL_KNOBS),
        [PRESET_APPLY] = LINES("--size 16"),
    },
    .narrow_input = narrow_operator_input,
    .settle = settle,
    .solve = solve,
    .present = present_operator,
    .diagnose = diagnose_operator,
};
/* clang-format on */
REGISTER_PROBLEM(reduce)
