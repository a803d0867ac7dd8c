#include "suites/bdi/cases.h"

enum { WORDS = FIRST_OWN_BUFFER };

static bool settle(rungs_case *job) {
    rungs_bdi_encode_args *args = RUNGS_CASE_ARGUMENTS(rungs_bdi_encode_args, job);
    *args = (rungs_bdi_encode_args){.n = job->n, .line = settle_line(job)};
    rungs_input(job, "in", &args->in, RUNGS_U8, job->n);
    declare_choices(job, args->line);
    rungs_output(job, "stream", &args->stream, RUNGS_U32, rungs_bdi_bound(job->n, args->line));
    rungs_output(job, "words", &args->words, RUNGS_U64, 1)->counted = false;
    return true;
}

static void solve(rungs_case *job) {
    make_stream(job, RUNGS_CASE_ARGUMENTS(rungs_bdi_encode_args, job)->line);
    *(uint64_t *)job->buffers[WORDS].values = job->buffers[STREAM].count;
}

static rungs_answer present(const rungs_case *job) {
    if (rungs_parameter_is(job, "packed", "1"))
        return rungs_answer_of(&job->buffers[STREAM]);
    rungs_answer result = rungs_answer_of(&job->buffers[CHOICES]);
    result.columns[0].labels = ENCODING_NAMES;
    return result;
}

/* clang-format off */
static const rungs_problem bdi_encode = {
    .name = "bdi-encode",
    .order = 90,
    .summary = "base-delta-immediate compression of the cache lines in --size bytes",
    .counted = "bytes in + bytes out",
    .parameters = {BDI_LINE_PARAMETER,
                   {"packed", "apply gives the stream, not each line's encoding", .is_flag = true}},
    .dataset = BDI_DATASET,
    .settle = settle,
    .solve = solve,
    .present = present,
    .presets = {
        BDI_CODEC_PRESETS,
        BDI_OTHER_PRESETS,
        .check = {BDI_CHECK_LINES},
        .check_quick = {BDI_QUICK_CHECK_LINES},
    },
};
/* clang-format on */
RUNGS_REGISTER_PROBLEM(bdi_encode)
