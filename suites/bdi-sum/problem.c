#include "core/portable.h"
#include "suites/bdi/cases.h"

enum { DATA = FIRST_OWN_BUFFER, STATUS, SUM };

static bool settle(bench_case *job, failure *why) {
    (void)why;
    uint32_t line = settle_stream(job);
    buffer *all = job->buffers;
    /* A rung that reads the uncompressed words could not see damage to the stream. */
    bool stream_only = damage_is_wanted(job);
    job->call.bdi_sum = (rungs_bdi_sum_args){
        .words = all[STREAM].capacity, .n = job->n, .line = line, .stream_only = stream_only};
    all[STREAM].role = BUFFER_INPUT;
    all[STREAM].argument = ARGUMENT(bdi_sum.stream);
    uint64_t words = stream_only ? 0 : ceil_div(job->n, 4);
    all[DATA] = (buffer){"data", BUFFER_INPUT, ARGUMENT(bdi_sum.data), RUNGS_U32, 1, words, true};
    all[STATUS] = (buffer){"status", BUFFER_OUTPUT, ARGUMENT(bdi_sum.status), RUNGS_U32, 1, 1};
    all[SUM] = (buffer){"sum", BUFFER_OUTPUT, ARGUMENT(bdi_sum.sum), RUNGS_U32, 1, 1};
    return true;
}

static void solve(bench_case *job) {
    buffer *all = job->buffers;
    make_stream(job, job->call.bdi_sum.line);
    bool damaged = damage_stream(job);
    job->call.bdi_sum.words = all[STREAM].count;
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

static answer present(const bench_case *job) {
    return answer_of_buffer(&job->buffers[SUM]);
}

#define COMPRESSIBILITIES                                                                          \
    "--data compressible:0,compressible:25,compressible:50,compressible:75,compressible:90,"       \
    "compressible:100"

/* No preset is end-to-end: that scope copies every input, and here they are two forms of one. */
/* clang-format off */
static const problem bdi_sum = {
    .name = "bdi-sum",
    .order = 110,
    .summary = "the wrapping sum of the 32-bit words in --size bytes, read raw or from a BDI stream",
    .counted = "uncompressed bytes, so a rung may pass the ceiling",
    .parameters = {BDI_LINE_PARAMETER, BDI_DAMAGE_PARAMETER},
    .input = BDI_INPUT,
    .presets = {
        [PRESET_USUAL] = LINES("--data narrow --size " USUAL_SIZES, COMPRESSIBILITIES " --size 2^26"),
        [PRESET_QUICK] = LINES("--data narrow --size " QUICK_SIZES, COMPRESSIBILITIES " --size 2^19"),
        [PRESET_FULL] = LINES(
            "--data narrow --size " FULL_SIZES "," AWKWARD_SIZES,
            COMPRESSIBILITIES ",pointers --size 2^28",
            "--data narrow --size 2^26 --block all --items all --threads all"),
        [PRESET_HEADLINE] = LINES("--data narrow --size 2^30 --rung gpu/raw,gpu/tuned,gpu/ceiling"),
        BDI_OTHER_PRESETS,
        [PRESET_CHECK] = LINES(BDI_CHECK_LINES, BDI_DAMAGE_LINES " --rung !*/raw"),
        [PRESET_CHECK_QUICK] = LINES(BDI_QUICK_CHECK_LINES, BDI_QUICK_DAMAGE_LINES " --rung !*/raw"),
    },
    .settle = settle,
    .solve = solve,
    .present = present,
};
/* clang-format on */
REGISTER_PROBLEM(bdi_sum)
