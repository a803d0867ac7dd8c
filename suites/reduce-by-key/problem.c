#include <inttypes.h>
#include <stdlib.h>

#include "core/pieces.h"
#include "core/sizes.h"
#include "suites/operators/fold.h"
#include "suites/reduce-by-key/arguments.h"
#include "suites/reduce-by-key/keys.h"
#include "suites/segments/segments.h"

/* A file's table comes first, if there is one; then the operator's buffers; and then these. */
typedef enum own_buffer { KEYS, OUT_KEYS, RUNS } own_buffer;

static rungs_buffer *buffer_of(const rungs_case *job, own_buffer which) {
    rungs_buffer *keys = operator_buffers(job);
    while (strcmp(keys->name, "keys") != 0)
        keys++;
    return keys + which;
}

static rungs_buffer *results_of(const rungs_case *job) {
    rungs_buffer *results = operator_buffers(job);
    while (results->role != RUNGS_OUTPUT)
        results++;
    return results;
}

/* A file has a key before each value. */
static void narrow_dataset(const rungs_case *job, rungs_dataset *dataset) {
    narrow_operator_dataset(job, dataset);
    dataset->fields++;
}

static bool settle(rungs_case *job) {
    rungs_reduce_by_key_args *args = RUNGS_CASE_ARGUMENTS(rungs_reduce_by_key_args, job);
    uint64_t n = args->n = job->n;
    rungs_dataset row;
    rungs_type key;
    narrow_dataset(job, &row);
    if (!settle_keys(job, row.fields, &key))
        return false;
    args->keys.size = rungs_type_size(key);
    if (job->file)
        rungs_private(job, "table", job->samples.type, n * (uint64_t)row.fields)->fields =
            row.fields;
    const rungs_buffer *results = settle_operator(job, &args->in, &args->out, n);
    settle_segmented_operator(job);
    operator_buffers(job)->derived = job->file;
    rungs_input(job, "keys", &args->keys.in, key, n)->derived = true;
    rungs_output(job, "out_keys", &args->keys.out, key, n);
    rungs_output(job, "runs", &args->runs, RUNGS_U64, 1)->counted = false;
    return rungs_answer_of(results).column_count < RUNGS_MAX_COLUMNS ||
           rungs_refuse("beside a key, an operator may have %d fields", RUNGS_MAX_COLUMNS - 1);
}

/* Counts the runs that start in a piece. With `starts`, it also lists them and their keys, after
 * the `runs` before the piece. */
static uint64_t find_runs(const rungs_case *job, int piece, uint64_t runs, uint64_t *starts) {
    const rungs_buffer *keys = buffer_of(job, KEYS);
    rungs_buffer *out_keys = buffer_of(job, OUT_KEYS);
    for (uint64_t i = piece_start(job->n, piece), end = piece_start(job->n, piece + 1); i < end;
         i++) {
        if (i > 0 && key_at(keys, i) == key_at(keys, i - 1))
            continue;
        if (starts) {
            starts[runs] = i;
            put_key(out_keys, runs, key_at(keys, i));
        }
        runs++;
    }
    return runs;
}

static void solve(rungs_case *job) {
    if (job->file)
        split_table(job->buffers, buffer_of(job, KEYS), operator_buffers(job));
    else
        generate_keys(job, buffer_of(job, KEYS));

    uint64_t before[MOST_PIECES + 1] = {0};
    int pieces = pieces_of(job->n);
#pragma omp parallel for if (pieces > 1)
    for (int p = 0; p < pieces; p++)
        before[p + 1] = find_runs(job, p, 0, NULL);
    for (int p = 0; p < pieces; p++)
        before[p + 1] += before[p];
    uint64_t runs = before[pieces], *starts = rungs_allocate(runs + 1, sizeof *starts);
#pragma omp parallel for if (pieces > 1)
    for (int p = 0; p < pieces; p++)
        find_runs(job, p, before[p], starts);
    starts[runs] = job->n;
    fold_segments_reference(job, FOLD_TOTAL, (rungs_segments){starts, runs, sizeof *starts});
    free(starts);

    results_of(job)->count = runs * (uint64_t)results_of(job)->fields;
    *(uint64_t *)buffer_of(job, RUNS)->values = buffer_of(job, OUT_KEYS)->count = runs;
    rungs_note(job, "%" PRIu64 " run%s", runs, runs == 1 ? "" : "s");
}

static rungs_answer present(const rungs_case *job) {
    rungs_answer answer = rungs_answer_of(results_of(job));
    memmove(answer.columns + 1, answer.columns,
            (size_t)answer.column_count++ * sizeof *answer.columns);
    answer.columns[0] = rungs_answer_of(buffer_of(job, OUT_KEYS)).columns[0];
    return answer;
}

#define EVERY_OPERATOR "--op sum,min,max,affine --type u32,i32,u64,f32,f64"
#define SHORT_AND_LONG "--segments even:1,geometric:3,skewed:200,even:2^40"

/* clang-format off */
static const rungs_problem reduce_by_key = {
    .name = "reduce-by-key",
    .order = 72,
    .summary = "a key and a result for each run of equal keys; a table gives --column KEY,VALUE",
    .counted = "bytes of keys and values + bytes out",
    .parameters = {OPERATOR_PARAMETERS,
                   {"keys", "the keys' type", NULL, "u32,u64"},
                   SEGMENTS_PARAMETER(NULL)},
    .narrow_dataset = narrow_dataset,
    .settle = settle,
    .solve = solve,
    .present = present,
    .presets = {
        .usual = {"--size " USUAL_SIZES},
        .quick = {"--size " QUICK_SIZES},
        .full = {
            "--size " FULL_SIZES,
            "--segments geometric:1,geometric:2,geometric:4,geometric:8,geometric:32,geometric:256,geometric:4096,geometric:2^20 --size 2^26",
            "--op sum,max,affine --type u32,f32,f64 --keys u32,u64 --size 2^24 --rung " TOP_RUNGS},
        .headline = {"--segments geometric:32 --size 2^28 --rung " TOP_RUNGS},
        .demo = {"--size 2^24"},
        .check = {
            "--segments geometric:3,even:1024 --size " EDGE_SIZES,
            "--op sum,affine --keys u32,u64 " SHORT_AND_LONG " --size " FEW_EDGE_SIZES,
            EVERY_OPERATOR " --keys u32,u64 --segments skewed:20 --size 33,300007 --offset 0,1",
            "--op sum,min --type f32,f64 --data extremes --segments geometric:3 --size 10007",
            "--op sum,affine --keys u32,u64 --segments skewed:2,even:2^21 --size 2^23+5 --offset keys:1 --rung */tuned",
            "--size " MANY_TILES " --repeat 3 --rung */tuned",
            "--type f32 --data constant --segments geometric:2^16 --size 2^20 --repeat 100 --same-bits " USUAL_KNOBS},
        .check_quick = {
            "--size " FEW_EDGE_SIZES,
            "--op sum,affine --keys u32,u64 " SHORT_AND_LONG " --size 70001 --offset 0,1 " USUAL_KNOBS,
            "--type f32 --segments skewed:20 --size 70001 --repeat 3 " USUAL_KNOBS},
        .check_large = {"--segments geometric:1000 --size 2^32+1025 --rung */tuned " USUAL_KNOBS},
        .apply = {"--segments geometric:4 --size 16"},
        .survey = {"--op sum,min,max,affine --type u32,i32,u64,i64,f32,f64 --keys u32,u64 " SURVEYED_SEGMENTS},
    },
};
/* clang-format on */
RUNGS_REGISTER_PROBLEM(reduce_by_key)
