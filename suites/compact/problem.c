#include <inttypes.h>

#include "core/pieces.h"
#include "core/sizes.h"
#include "rungs_problem.h"

enum { IN, OUT, KEPT };

static bool settle(rungs_case *job) {
    rungs_compact_args *args = RUNGS_CASE_ARGUMENTS(rungs_compact_args, job);
    rungs_type type = job->samples.type;
    /* Signed integers share the unsigned kernels. */
    job->variant[0] = rungs_type_is_float(type) ? 'f' : 'u';
    args->n = job->n;
    rungs_input(job, "in", &args->in, type, job->n);
    rungs_output(job, "out", &args->out, type, job->n);
    rungs_output(job, "kept", &args->kept, RUNGS_U64, 1)->counted = false;
    return true;
}

/* Returns how many of the piece's elements are kept. Those go to `out` too, until it has `room`. */
static inline uint64_t keep_sized(const rungs_case *job, int piece, char *out, uint64_t room,
                                  size_t size) {
    const char *in = job->buffers[IN].values;
    /* A float is zero whatever its sign. */
    uint64_t ignored_bits = (uint64_t)rungs_type_is_float(job->samples.type) << (8 * size - 1);
    uint64_t kept = 0, end = piece_start(job->n, piece + 1);
    for (uint64_t i = piece_start(job->n, piece); i < end; i++) {
        uint64_t bits = 0;
        memcpy(&bits, in + i * size, size);
        if (kept < room)
            memcpy(out + kept * size, &bits, size);
        kept += (bits & ~ignored_bits) != 0;
    }
    return kept;
}

static uint64_t keep_non_zero(const rungs_case *job, int piece, uint64_t before, uint64_t room) {
    char *out = job->buffers[OUT].values;
    return rungs_type_size(job->samples.type) == 4
               ? keep_sized(job, piece, out + 4 * before, room, 4)
               : keep_sized(job, piece, out + 8 * before, room, 8);
}

static void solve(rungs_case *job) {
    uint64_t before[MOST_PIECES + 1] = {0};
    int pieces = pieces_of(job->n);
#pragma omp parallel for if (pieces > 1)
    for (int p = 0; p < pieces; p++)
        before[p + 1] = keep_non_zero(job, p, 0, 0);
    for (int p = 0; p < pieces; p++)
        before[p + 1] += before[p];
#pragma omp parallel for if (pieces > 1)
    for (int p = 0; p < pieces; p++)
        keep_non_zero(job, p, before[p], before[p + 1] - before[p]);
    uint64_t kept = before[pieces];
    job->buffers[OUT].count = kept;
    *(uint64_t *)job->buffers[KEPT].values = kept;
    rungs_note(job, "%" PRIu64 " of %" PRIu64 " kept", kept, job->n);
}

#define USUAL_DATA "--data keep:1,keep:50,keep:99"

/* clang-format off */
static const rungs_problem compact = {
    .name = "compact",
    .order = 20,
    .summary = "the non-zero elements in order, and their count",
    .counted = "bytes in + bytes kept",
    .parameters = {{"type", "the element type", NULL, "u32,i32,u64,i64,f32,f64"}},
    .dataset = {RUNGS_U32, RUNGS_TYPE_BIT(RUNGS_TYPE_COUNT) - RUNGS_TYPE_BIT(RUNGS_U32)},
    .settle = settle,
    .solve = solve,
    .presets = {
        .usual = {USUAL_DATA " --size " USUAL_SIZES},
        .quick = {"--data keep:50 --size " QUICK_SIZES, USUAL_DATA " --size 2^19"},
        .full = {
            "--data keep:50 --size " FULL_SIZES "," AWKWARD_SIZES,
            "--data keep:50 --size 2^28 --rung gpu/*,cpu/tuned,cpu/ceiling",
            "--data keep:1,keep:10,keep:25,keep:75,keep:90,keep:99 --size 2^24",
            "--data keep:50 --size 2^24 --block all --items all --threads all",
            "--data keep:50 --size " FULL_SIZES " --scope end-to-end --rung */tuned,gpu/cub"},
        .headline = {
            "--data keep:50 --size 2^20,2^28 --rung " TOP_RUNGS ",cpu/std-par",
            "--data keep:1,keep:99 --size 2^28 --rung " TOP_RUNGS,
            "--data keep:50 --size 2^28 --offset 1 --rung gpu/tuned,gpu/cub,gpu/ceiling"},
        .demo = {"--data keep:50 --size 2^24"},
        .check = {
            "--data keep:50 --size " EDGE_SIZES,
            "--data keep:0,keep:1,keep:99,keep:100 --type u32,u64 --size " FEW_EDGE_SIZES,
            "--data extremes,keep:50 --type u32,i32,u64,i64,f32,f64 --size 33,10007",
            "--data keep:50,sparse --type u32,f64 --size 2^21+5",
            "--data keep:50 --type u32,u64 --size 1,33,10007,300007 --offset 1 " USUAL_KNOBS,
            "--data keep:50 --size " MANY_TILES " --repeat 3 --rung " SINGLE_PASS_RUNGS " " USUAL_KNOBS,
            "--data keep:50 --size 2^20+3 --repeat 1000 --block 32 --items 4 --rung " SINGLE_PASS_RUNGS " " USUAL_KNOBS},
        .check_quick = {
            "--data keep:50 --size " FEW_EDGE_SIZES,
            "--data extremes,keep:100 --type u32,u64,f32,f64 --size 10007 --offset 0,1 " USUAL_KNOBS,
            "--data keep:50 --size 70001 --repeat 3 " USUAL_KNOBS},
        .check_large = {
            "--data keep:50 --size 2^31 " USUAL_KNOBS,
            "--data keep:100 --size 2^32+1 " USUAL_KNOBS},
        .apply = {"--size 16"},
        .survey = {"--type u32,i32,u64,i64,f32,f64",
                   "--type u32,i32,u64,i64,f32,f64 --data keep:0..100"},
    },
};
/* clang-format on */
RUNGS_REGISTER_PROBLEM(compact)
