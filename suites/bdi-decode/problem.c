#include "suites/bdi/cases.h"

enum { STATUS = FIRST_OWN_BUFFER, OUT };

static bool is_packed(const rungs_case *job) {
    return rungs_parameter_is(job, "packed", "1");
}

/* A saved stream says for itself how long its data and its lines are. */
static bool read_header(rungs_case *job) {
    const rungs_array *file = job->file;
    if (!file || job->n != file->count || damage_is_wanted(job))
        return rungs_refuse("--packed takes a saved stream as --data, with no --size or --damage");
    uint32_t line;
    if (file->count % 4 || rungs_bdi_describe(file->values, file->count / 4, &job->n, &line))
        return rungs_refuse("%s is damaged, or is not a BDI stream of version 1", job->data);
    const char *given = rungs_parameter_text(job, "line");
    if (*given && !rungs_parameter_is(job, "line", line == 32 ? "32" : "64"))
        return rungs_refuse("%s has lines of %u bytes, not --line %s", job->data, line, given);
    rungs_set_parameter(job, "line", "%u", line);
    return true;
}

static bool settle(rungs_case *job) {
    if (is_packed(job) && !read_header(job))
        return false;
    rungs_bdi_decode_args *args = RUNGS_CASE_ARGUMENTS(rungs_bdi_decode_args, job);
    *args = (rungs_bdi_decode_args){.n = job->n, .line = settle_line(job)};
    rungs_buffer *stream = declare_stream_input(job, &args->stream, args->line);
    if (is_packed(job)) {
        job->buffers[BYTES].capacity = job->file->count;
        stream->capacity = job->file->count / 4;
    }
    args->words = stream->capacity;
    rungs_output(job, "status", &args->status, RUNGS_U32, 1)->counted = false;
    rungs_output(job, "out", &args->out, RUNGS_U8, job->n);
    return true;
}

static void solve(rungs_case *job) {
    rungs_buffer *all = job->buffers;
    rungs_bdi_decode_args *args = RUNGS_CASE_ARGUMENTS(rungs_bdi_decode_args, job);
    uint32_t line = args->line;
    bool damaged;
    if (is_packed(job)) {
        memcpy(all[STREAM].values, all[BYTES].values, all[BYTES].count);
        damaged =
            !reference_decode(all[STREAM].values, all[STREAM].count, all[OUT].values, job->n, line);
    } else {
        make_stream(job, line);
        damaged = damage_stream(job);
        memcpy(all[OUT].values, all[BYTES].values, job->n);
    }
    args->words = all[STREAM].count;
    all[OUT].count = damaged ? 0 : job->n;
    expect_status(job, &all[STATUS], damaged);
}

static rungs_answer present(const rungs_case *job) {
    return rungs_answer_of(&job->buffers[OUT]);
}

/* clang-format off */
static const rungs_problem bdi_decode = {
    .name = "bdi-decode",
    .order = 100,
    .summary = "the bytes that a BDI stream stands for; the reference encodes --data first",
    .counted = "bytes in + bytes out",
    .parameters = {BDI_LINE_PARAMETER,
                   {"packed", "--data is a stream that bdi-encode saved", .is_flag = true},
                   BDI_DAMAGE_PARAMETER},
    .dataset = BDI_DATASET,
    .settle = settle,
    .solve = solve,
    .present = present,
    .presets = {
        BDI_CODEC_PRESETS,
        BDI_OTHER_PRESETS,
        .check = {BDI_CHECK_LINES, BDI_DAMAGE_LINES},
        .check_quick = {BDI_QUICK_CHECK_LINES, BDI_QUICK_DAMAGE_LINES},
    },
};
/* clang-format on */
RUNGS_REGISTER_PROBLEM(bdi_decode)
