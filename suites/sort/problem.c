#include <inttypes.h>

#include "core/pieces.h"
#include "core/sizes.h"
#include "suites/sort/arguments.h"
#include "suites/sort/reference.h"

enum { KEYS, SORTED, SPARE_KEYS, VALUES, SORTED_VALUES, SPARE_VALUES };

static bool settle(rungs_case *job) {
    rungs_sort_args *args = RUNGS_CASE_ARGUMENTS(rungs_sort_args, job);
    rungs_type type = job->samples.type;
    uint64_t n = job->n;
    *args = (rungs_sort_args){.n = n, .pairs = rungs_parameter_is(job, "values", "1")};
    if (args->pairs && n > UINT64_C(1) << 32)
        return rungs_refuse("--values carries 32-bit positions, which cannot number %" PRIu64
                            " keys: the most is 2^32",
                            n);
    rungs_input(job, "keys", &args->keys, type, n);
    rungs_output(job, "sorted", &args->sorted, type, n);
    rungs_private(job, "spare_keys", type, n);
    if (args->pairs) {
        rungs_input(job, "values", &args->values, RUNGS_U32, n)->derived = true;
        rungs_output(job, "sorted_values", &args->sorted_values, RUNGS_U32, n);
        rungs_private(job, "spare_values", RUNGS_U32, n);
    }
    return true;
}

static sort_columns columns_of(const rungs_case *job, int keys, int values) {
    return (sort_columns){job->buffers[keys].values, job->buffers[values].values};
}

static void solve(rungs_case *job) {
    sort_columns in = columns_of(job, KEYS, VALUES);
    if (in.values) {
#pragma omp parallel for if (pieces_of(job->n) > 1)
        for (uint64_t i = 0; i < job->n; i++)
            in.values[i] = (uint32_t)i;
    }
    sort_for_reference(job->samples.type, job->n, in, columns_of(job, SORTED, SORTED_VALUES),
                       columns_of(job, SPARE_KEYS, SPARE_VALUES));
}

static rungs_answer present(const rungs_case *job) {
    rungs_answer result = rungs_answer_of(&job->buffers[SORTED]);
    if (RUNGS_ARGUMENTS(rungs_sort_args, &job->call)->pairs)
        result.columns[result.column_count++] =
            (rungs_column){RUNGS_U32, job->buffers[SORTED_VALUES].values, 1};
    return result;
}

#define ALL_TYPES "--type u32,i32,f32,u64,i64,f64"
#define BOTH "--values=0,1"
#define SHAPES "--data uniform,and:4,below:65536,below:16,zipf,sorted,reversed,constant"
#define GPU_TOP "--rung gpu/tuned,gpu/cub,gpu/ceiling"
#define CPU_TOP "--rung cpu/tuned,cpu/ips4o,cpu/ceiling"
#define GPU_SINGLE_PASS "--rung gpu/tuned,gpu/look-back " USUAL_KNOBS
/* These take tens of milliseconds or more for a million keys. */
#define NOT_SLOW "--rung *,!cpu/qsort,!cpu/std-par"

/* clang-format off */
static const rungs_problem sort = {
    .name = "sort",
    .order = 35,
    .summary = "the keys in ascending order, equal ones staying in theirs",
    .counted = "bytes in + bytes out",
    .parameters = {
        {"type", "the type of the keys", NULL, "u32,i32,f32,u64,i64,f64"},
        {"values", "carry each key's first position along", .is_flag = true}},
    .dataset = {RUNGS_U32, RUNGS_TYPE_BIT(RUNGS_TYPE_COUNT) - RUNGS_TYPE_BIT(RUNGS_U32)},
    .settle = settle,
    .solve = solve,
    .present = present,
    .presets = {
        .usual = {"--size 2^12,2^16,2^20", "--size 2^24 " NOT_SLOW, SHAPES " --size 2^20 " NOT_SLOW},
        .quick = {"--size 2^10,2^13,2^16", "--data uniform,and:4,below:16,sorted --size 2^16"},
        .full = {
            "--size 2^10,2^12,2^14,2^16,2^18,2^20",
            "--size 2^22 " NOT_SLOW,
            "--size 2^24,2^26 --rung gpu/*,cpu/ips4o,cpu/tuned,cpu/ceiling",
            SHAPES " --size 2^24 --rung gpu/look-back,cpu/pthreads,cpu/ips4o," TOP_RUNGS,
            "--type u32,u64 " BOTH " --size 2^22 --rung cpu/ips4o," TOP_RUNGS},
        .headline = {
            "--data uniform --size 2^20,2^28 " GPU_TOP,
            "--data and:4,below:65536 --size 2^28 " GPU_TOP,
            "--data uniform --values --size 2^28 " GPU_TOP,
            "--data uniform --type u64 --size 2^27 " GPU_TOP,
            "--data uniform --size 2^27 " CPU_TOP},
        .demo = {"--data uniform --size 2^20"},
        /* As floats, and:1 has NaNs of both signs, and and:4 has many zeros of both. */
        .check = {
            "--size " EDGE_SIZES " " USUAL_KNOBS,
            "--values --data zipf --size " FEW_EDGE_SIZES,
            ALL_TYPES " " BOTH " --data extremes,and:1,and:4 --size 33,20011 " USUAL_KNOBS,
            "--type u32,f64 " BOTH " --data constant,sorted,reversed,below:3,below:65536,sparse --size 70001 " USUAL_KNOBS,
            "--type u32,u64 " BOTH " --size 1,33,10007,300007 --offset 1 " NOT_SLOW " " USUAL_KNOBS,
            "--type i32,f32,f64 " BOTH " --data uniform,and:4,extremes --size 2^21+5 " GPU_SINGLE_PASS,
            BOTH " --size 2^21+5 --rung cpu/tuned " USUAL_KNOBS,
            BOTH " --size " MANY_TILES " --repeat 2 " GPU_SINGLE_PASS},
        .check_quick = {
            "--size " FEW_EDGE_SIZES " " USUAL_KNOBS,
            ALL_TYPES " --values --data extremes,and:1 --size 4099 " USUAL_KNOBS,
            "--type f32,f64 --data extremes --size 4099 " USUAL_KNOBS,
            BOTH " --data constant,sorted,reversed,below:3,and:4 --size 20011 --offset 1 " USUAL_KNOBS},
        .check_large = {"--size 2^32+1 --rung */tuned " USUAL_KNOBS},
        .apply = {"--size 16"},
        /* qsort would take minutes over each large case. */
        .survey = {ALL_TYPES " " BOTH " --rung *,!cpu/qsort",
                   ALL_TYPES " " BOTH " --rung *,!cpu/qsort --data uniform,sorted,reversed,and:1..8,below:2..2^32"},
    },
};
/* clang-format on */
RUNGS_REGISTER_PROBLEM(sort)
