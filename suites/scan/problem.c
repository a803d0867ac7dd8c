#include "core/sizes.h"
#include "suites/operators/fold.h"

static bool settle(rungs_case *job) {
    rungs_scan_args *args = RUNGS_CASE_ARGUMENTS(rungs_scan_args, job);
    args->n = job->n;
    args->kind = rungs_parameter_is(job, "exclusive", "1") ? RUNGS_EXCLUSIVE : RUNGS_INCLUSIVE;
    settle_operator(job, &args->in, &args->out, job->n);
    return true;
}

static void solve(rungs_case *job) {
    fold_reference(job,
                   rungs_parameter_is(job, "exclusive", "1") ? FOLD_EXCLUSIVE : FOLD_INCLUSIVE);
}

#define EVERY_OPERATOR "--op sum,max,affine --type u32,u64,f32,f64 --exclusive=0,1"
#define EXTREMES "--op min,max --type u32,i32,f32,f64 --exclusive=0,1"

/* clang-format off */
static const rungs_problem scan = {
    .name = "scan",
    .order = 10,
    .summary = "every prefix of a sequence, combined by an operator",
    .counted = "bytes in + bytes out",
    .parameters = {OPERATOR_PARAMETERS,
                   {"exclusive", "leave each element out of its own prefix", .is_flag = true}},
    .narrow_dataset = narrow_operator_dataset,
    .settle = settle,
    .solve = solve,
    .diagnose = diagnose_operator,
    .presets = {
        .usual = {"--size " USUAL_SIZES},
        .quick = {"--size " QUICK_SIZES},
        .full = {
            "--size " FULL_SIZES "," AWKWARD_SIZES,
            "--size 2^28 --rung gpu/*,cpu/tuned,cpu/ceiling",
            "--size 2^24 --block all --items all --threads all",
            "--size " FULL_SIZES " --scope end-to-end --rung */tuned,gpu/cub",
            "--size 2^24 --cache warm --rung " TOP_RUNGS,
            "--size 2^24 --op sum,max,affine --type u32,u64,f32,f64 --rung " TOP_RUNGS},
        .headline = {
            "--size 2^10,2^16,2^20,2^24,2^28 --rung " TOP_RUNGS ",gpu/look-back,cpu/std-par",
            "--size 2^28 --type f32,u64 --rung gpu/tuned,gpu/cub,gpu/ceiling",
            "--size 2^28 --offset 1 --rung gpu/tuned,gpu/cub,gpu/ceiling",
            "--size 2^28 --op affine --rung gpu/tuned,gpu/cub,gpu/ceiling"},
        .demo = {"--data small --size 2^24"},
        .check = {
            "--op sum,affine --exclusive=0,1 --size " EDGE_SIZES,
            EVERY_OPERATOR " --size " FEW_EDGE_SIZES,
            EXTREMES " --size 0,33,10007 --offset 0,1 " USUAL_KNOBS,
            EXTREMES " --data extremes --size 2,1000 " USUAL_KNOBS,
            "--type i32,i64 --size 10007",
            "--type f32,f64 --data small --size 10007,2^20+3",
            "--type f32,f64 --data extremes --size 1000",
            "--op affine --size 2^21+5",
            EVERY_OPERATOR " --size 1,33,10007,300007 --offset 1 " USUAL_KNOBS,
            "--op sum,affine --exclusive=0,1 --size 1000,2^21+5 --in-place",
            "--type u32,f32 --size " MANY_TILES " --repeat 3 --rung " SINGLE_PASS_RUNGS " " USUAL_KNOBS,
            "--op affine --size " MANY_TILES " --rung " SINGLE_PASS_RUNGS " " USUAL_KNOBS,
            "--size 2^20+3 --repeat 1000 --block 32 --items 4 --rung " SINGLE_PASS_RUNGS " " USUAL_KNOBS,
            "--type f32 --data constant --size 2^20 --repeat 100 --same-bits " USUAL_KNOBS},
        .check_quick = {
            "--op sum,affine --size " FEW_EDGE_SIZES,
            EVERY_OPERATOR " --size 10007 --offset 0,1 " USUAL_KNOBS,
            "--op min --type i32,f32 --data uniform,extremes --size 1000 " USUAL_KNOBS,
            "--type f32 --data small --size 70001 --repeat 3 " USUAL_KNOBS},
        .check_large = {"--size 2^31,2^32+1 " USUAL_KNOBS},
        .apply = {"--size 16"},
        .survey = {"--op sum,min,max,affine --type u32,i32,u64,i64,f32,f64 --exclusive=0,1"},
    },
};
/* clang-format on */
RUNGS_REGISTER_PROBLEM(scan)
