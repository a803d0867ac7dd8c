#include "suites/rle/runs.h"

enum { IN, VALUES, LENGTHS, RUNS };

static bool settle(rungs_case *job) {
    rungs_rle_encode_args *args = RUNGS_CASE_ARGUMENTS(rungs_rle_encode_args, job);
    rungs_type type = job->samples.type;
    args->n = job->n;
    rungs_input(job, "in", &args->in, type, job->n);
    rungs_output(job, "values", &args->values, type, job->n);
    rungs_output(job, "lengths", &args->lengths, RUNGS_U32, job->n);
    rungs_output(job, "runs", &args->runs, RUNGS_U64, 1)->counted = false;
    return true;
}

static void solve(rungs_case *job) {
    rungs_buffer *all = job->buffers;
    encode_reference(job, &all[IN], &all[VALUES], &all[LENGTHS]);
    *(uint64_t *)all[RUNS].values = all[VALUES].count;
}

static rungs_answer present(const rungs_case *job) {
    rungs_answer result = rungs_answer_of(&job->buffers[VALUES]);
    result.columns[result.column_count++] =
        (rungs_column){RUNGS_U32, job->buffers[LENGTHS].values, 1};
    return result;
}

/* clang-format off */
static const rungs_problem rle_encode = {
    .name = "rle-encode",
    .order = 40,
    .summary = "the value and the length of each run of equal elements",
    .counted = "bytes in + a value and 4 a run",
    .parameters = {RLE_TYPE_PARAMETER},
    .dataset = {RUNGS_U8},
    .settle = settle,
    .solve = solve,
    .narrow_dataset = narrow_run_dataset,
    .present = present,
    .unnamed_variant = "u8",
    .presets = {
        RLE_COMMON_PRESETS,
        .headline = {
            "--data runs:1,runs:16,runs:8192 --size 2^28 --rung gpu/tuned,gpu/cub,gpu/ceiling",
            "--type u32 --data runs:32 --size 2^28 --rung gpu/tuned,gpu/cub,gpu/ceiling",
            "--data image --size 2^24 --rung gpu/tuned,gpu/cub,gpu/ceiling",
            "--data runs:8192 --size 2^30 --rung cpu/tuned,cpu/ceiling"},
        .check = {RLE_CHECK_LINES},
        .check_quick = {RLE_QUICK_CHECK_LINES},
        .survey = {"--type u8,u16,u32,u64", "--type u8,u16,u32,u64 --data runs:1..16384"},
    },
};
/* clang-format on */
RUNGS_REGISTER_PROBLEM(rle_encode)
