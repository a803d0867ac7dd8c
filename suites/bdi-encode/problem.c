#include "suites/bdi/cases.h"

enum { WORDS = FIRST_OWN_BUFFER };

static bool settle(bench_case *job, failure *why) {
    (void)why;
    job->call.bdi_encode = (rungs_bdi_encode_args){.n = job->n, .line = settle_stream(job)};
    buffer *all = job->buffers;
    all[BYTES] = (buffer){"in", BUFFER_INPUT, ARGUMENT(bdi_encode.in), RUNGS_U8, 1, job->n, true};
    all[STREAM].role = BUFFER_OUTPUT;
    all[STREAM].argument = ARGUMENT(bdi_encode.stream);
    all[STREAM].counted = true;
    all[WORDS] = (buffer){"words", BUFFER_OUTPUT, ARGUMENT(bdi_encode.words), RUNGS_U64, 1, 1};
    return true;
}

static void solve(bench_case *job) {
    make_stream(job, job->call.bdi_encode.line);
    *(uint64_t *)job->buffers[WORDS].values = job->buffers[STREAM].count;
}

static answer present(const bench_case *job) {
    if (same(parameter_of(job, "packed"), "1"))
        return answer_of_buffer(&job->buffers[STREAM]);
    answer result = answer_of_buffer(&job->buffers[CHOICES]);
    result.columns[0].labels = ENCODING_NAMES;
    return result;
}

/* clang-format off */
static const problem bdi_encode = {
    .name = "bdi-encode",
    .order = 90,
    .summary = "base-delta-immediate compression of the cache lines in --size bytes",
    .counted = "bytes in + bytes out",
    .parameters = {BDI_LINE_PARAMETER,
                   {"packed", "apply gives the stream, not each line's encoding", .is_flag = true}},
    .input = BDI_INPUT,
    .presets = {
        BDI_CODEC_PRESETS,
        BDI_OTHER_PRESETS,
        [PRESET_CHECK] = LINES(BDI_CHECK_LINES),
        [PRESET_CHECK_QUICK] = LINES(BDI_QUICK_CHECK_LINES),
    },
    .settle = settle,
    .solve = solve,
    .present = present,
};
/* clang-format on */
REGISTER_PROBLEM(bdi_encode)
