#include "core/portable.h"
#include "suites/bdi/presets.h"

enum { DATA = FIRST_OWN_BUFFER, STATUS, SUM };

static bool settle(rungs_case *job) {
    rungs_bdi_sum_args *args = RUNGS_CASE_ARGUMENTS(rungs_bdi_sum_args, job);
    /* A rung that reads the uncompressed words could not see damage to the stream. */
    *args = (rungs_bdi_sum_args){.n = job->n,
                                 .line = settle_lines(job, &BDI_REFERENCE),
                                 .stream_only = damage_is_wanted(job)};
    rungs_buffer *stream = declare_stream_input(job, &args->stream, args->line);
    stream->counted = false;
    args->words = stream->capacity;
    uint64_t words = args->stream_only ? 0 : ceil_div(job->n, 4);
    rungs_input(job, "data", &args->data, RUNGS_U32, words)->derived = true;
    rungs_output(job, "status", &args->status, RUNGS_U32, 1)->counted = false;
    rungs_output(job, "sum", &args->sum, RUNGS_U32, 1)->counted = false;
    return true;
}

static void solve(rungs_case *job) {
    rungs_buffer *all = job->buffers;
    rungs_bdi_sum_args *args = RUNGS_CASE_ARGUMENTS(rungs_bdi_sum_args, job);
    make_stream(job, args->line);
    bool damaged = damage_stream(job, args->line);
    args->words = all[STREAM].count;
    expect_status(job, &all[STATUS], damaged);
    all[SUM].count = !damaged;

    uint32_t *data = all[DATA].values, sum = 0;
    if (all[DATA].count) {
        data[all[DATA].count - 1] = 0;
        memcpy(data, all[BYTES].values, job->n);
    }
    for (uint64_t i = 0; i < all[DATA].count; i++)
        sum += data[i];
    *(uint32_t *)all[SUM].values = sum;
}

static rungs_answer present(const rungs_case *job) {
    return rungs_answer_of(&job->buffers[SUM]);
}

#define COMPRESSIBILITIES                                                                          \
    "--data compressible:0,compressible:25,compressible:50,compressible:75,compressible:90,"       \
    "compressible:100"

/* No preset is end-to-end: that scope copies every input, and here they are two forms of one. */
/* clang-format off */
static const rungs_problem bdi_sum = {
    .name = "bdi-sum",
    .order = 110,
    .summary = "the wrapping sum of the 32-bit words in --size bytes, read raw or from a BDI stream",
    .counted = "uncompressed bytes, so a rung may pass the ceiling",
    .passes_ceiling = "it counts uncompressed bytes, and reads compressed ones",
    .parameters = {BDI_LINE_PARAMETER, DAMAGE_PARAMETER},
    .dataset = LINES_DATASET,
    .settle = settle,
    .solve = solve,
    .present = present,
    .presets = {
        .usual = {"--data narrow --size " USUAL_SIZES, COMPRESSIBILITIES " --size 2^26"},
        .quick = {"--data narrow --size " QUICK_SIZES, COMPRESSIBILITIES " --size 2^19"},
        .full = {
            "--data narrow --size " FULL_SIZES "," AWKWARD_SIZES,
            COMPRESSIBILITIES ",pointers --size 2^28",
            "--data narrow --size 2^26 --block all --items all --threads all"},
        .headline = {"--data narrow --size 2^30 --rung gpu/raw,gpu/tuned,gpu/ceiling"},
        BDI_OTHER_PRESETS,
        .check = {BDI_CHECK_LINES, BDI_DAMAGE_LINES " --rung !*/raw"},
        .check_quick = {BDI_QUICK_CHECK_LINES, BDI_QUICK_DAMAGE_LINES " --rung !*/raw"},
    },
};
/* clang-format on */
RUNGS_REGISTER_PROBLEM(bdi_sum)
