#include "suites/rle/runs.h"

enum { IN, VALUES, LENGTHS, RUNS };

static bool settle(bench_case *job, failure *why) {
    (void)why;
    uint64_t n = job->call.rle_encode.n = job->n;
    buffer *all = job->buffers;
    all[IN] = (buffer){"in", BUFFER_INPUT, ARGUMENT(rle_encode.in), RUNGS_U8, 1, n, true};
    all[VALUES] =
        (buffer){"values", BUFFER_OUTPUT, ARGUMENT(rle_encode.values), RUNGS_U8, 1, n, true};
    all[LENGTHS] =
        (buffer){"lengths", BUFFER_OUTPUT, ARGUMENT(rle_encode.lengths), RUNGS_U32, 1, n, true};
    all[RUNS] = (buffer){"runs", BUFFER_OUTPUT, ARGUMENT(rle_encode.runs), RUNGS_U64, 1, 1};
    return true;
}

static void solve(bench_case *job) {
    buffer *all = job->buffers;
    encode_reference(job, &all[IN], &all[VALUES], &all[LENGTHS]);
    *(uint64_t *)all[RUNS].values = all[VALUES].count;
}

static answer present(const bench_case *job) {
    answer result = answer_of_buffer(&job->buffers[VALUES]);
    result.columns[result.column_count++] =
        (rungs_column){RUNGS_U32, job->buffers[LENGTHS].values, 1};
    return result;
}

/* clang-format off */
static const problem rle_encode = {
    .name = "rle-encode",
    .order = 40,
    .summary = "the value and the length of each run of equal bytes",
    .counted = "bytes in + 5 a run",
    .input = {RUNGS_TYPE_BIT(RUNGS_U8), RUNGS_U8},
    .presets = {
        RLE_COMMON_PRESETS,
        [PRESET_HEADLINE] = LINES(
            "--data runs:1,runs:16,runs:8192 --size 2^28 --rung gpu/tuned,gpu/cub,gpu/ceiling",
            "--data image --size 2^24 --rung gpu/tuned,gpu/cub,gpu/ceiling",
            "--data runs:8192 --size 2^30 --rung cpu/tuned,cpu/ceiling"),
        [PRESET_CHECK] = LINES(RLE_CHECK_LINES),
        [PRESET_CHECK_QUICK] = LINES(RLE_QUICK_CHECK_LINES),
    },
    .settle = settle,
    .solve = solve,
    .present = present,
};
/* clang-format on */
REGISTER_PROBLEM(rle_encode)
