#include "core/sizes.h"
#include "suites/operators/fold.h"

static bool settle(rungs_case *job) {
    rungs_reduce_args *args = RUNGS_CASE_ARGUMENTS(rungs_reduce_args, job);
    args->n = job->n;
    settle_operator(job, &args->in, &args->out, 1)->counted = false;
    return true;
}

static void solve(rungs_case *job) {
    fold_reference(job, FOLD_TOTAL);
}

#define EVERY_OPERATOR "--op sum,max,affine --type u32,u64,f32,f64"
#define EXTREMES "--op min,max --type u32,i32,f32,f64"

/* clang-format off */
static const rungs_problem reduce = {
    .name = "reduce",
    .order = 60,
    .summary = "a whole sequence, combined by an operator into one value",
    .counted = "bytes in",
    .parameters = {OPERATOR_PARAMETERS},
    .narrow_dataset = narrow_operator_dataset,
    .settle = settle,
    .solve = solve,
    .diagnose = diagnose_operator,
    .presets = {
        .usual = {"--size " USUAL_SIZES},
        .quick = {"--size " QUICK_SIZES},
        .full = {
            "--size " FULL_SIZES "," AWKWARD_SIZES,
            "--size 2^28 --rung " TOP_RUNGS,
            "--size 2^24 --block all --items all --threads all",
            "--size " USUAL_SIZES " --scope end-to-end --rung */tuned,gpu/cub",
            "--size 2^24 " EVERY_OPERATOR " --rung " TOP_RUNGS},
        .headline = {"--size 2^28 --rung " TOP_RUNGS},
        .demo = {"--data small --size 2^25"},
        .check = {
            "--op sum,affine --size " EDGE_SIZES,
            EVERY_OPERATOR " --size " FEW_EDGE_SIZES,
            EXTREMES " --size 0,33,10007,300007 --offset 0,1 " USUAL_KNOBS,
            EXTREMES " --data extremes --size 1,2,3,1000 " USUAL_KNOBS,
            "--type i32,i64 --size 10007",
            "--type f32,f64 --data small --size 10007,2^20+3",
            "--type f32,f64 --data extremes --size 1,2,3,1000",
            "--op max --data ramp:2^32-1 --size 33,10007,2^20+3 " USUAL_KNOBS,
            "--op affine --size 2^21+5",
            EVERY_OPERATOR " --size 1,33,10007,300007 --offset 1,3 " USUAL_KNOBS,
            "--op sum,affine --size " MANY_TILES " --rung */tuned " USUAL_KNOBS,
            "--type f32 --data constant --size 2^23+5 " USUAL_KNOBS,
            "--size 2^18+3 --repeat 300 --rung */tuned " USUAL_KNOBS,
            "--type f32 --data constant --size 2^20 --repeat 20 --same-bits " USUAL_KNOBS},
        .check_quick = {
            "--op sum,affine --size " FEW_EDGE_SIZES,
            EVERY_OPERATOR " --size 10007 --offset 0,1 " USUAL_KNOBS,
            "--op min --type i32,f32 --data uniform,extremes --size 1000 " USUAL_KNOBS,
            "--type f32 --data small --size 70001 --repeat 3 " USUAL_KNOBS},
        .check_large = {"--size 2^31,2^32+1 " USUAL_KNOBS},
        .apply = {"--size 16"},
        .survey = {"--op sum,min,max,affine --type u32,i32,u64,i64,f32,f64"},
    },
};
/* clang-format on */
RUNGS_REGISTER_PROBLEM(reduce)
