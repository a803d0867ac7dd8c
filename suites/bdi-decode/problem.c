#include "suites/bdi/cases.h"

enum { STATUS = FIRST_OWN_BUFFER, OUT };

static bool is_packed(const bench_case *job) {
    return same(parameter_of(job, "packed"), "1");
}

/* A saved stream says for itself how long its data and its lines are. */
static bool read_header(bench_case *job, failure *why) {
    const array *file = job->file ? &job->file->data : NULL;
    if (!file || job->n != file->count || damage_is_wanted(job))
        return fail(why, "--packed takes a saved stream as --data, with no --size or --damage");
    uint32_t line;
    if (file->count % 4 || rungs_bdi_describe(file->values, file->count / 4, &job->n, &line))
        return fail(why, "%s is damaged, or is not a BDI stream of version 1", job->data);
    const char *given = parameter_of(job, "line");
    if (*given && !same(given, line == 32 ? "32" : "64"))
        return fail(why, "%s has lines of %u bytes, not --line %s", job->data, line, given);
    set_parameter(job, "line", "%u", line);
    return true;
}

static bool settle(bench_case *job, failure *why) {
    if (is_packed(job) && !read_header(job, why))
        return false;
    uint32_t line = settle_stream(job);
    buffer *all = job->buffers;
    if (is_packed(job)) {
        all[BYTES].capacity = job->file->data.count;
        all[STREAM].capacity = job->file->data.count / 4;
    }
    job->call.bdi_decode =
        (rungs_bdi_decode_args){.words = all[STREAM].capacity, .n = job->n, .line = line};
    all[STREAM].role = BUFFER_INPUT;
    all[STREAM].argument = ARGUMENT(bdi_decode.stream);
    all[STREAM].counted = true;
    all[STATUS] = (buffer){"status", BUFFER_OUTPUT, ARGUMENT(bdi_decode.status), RUNGS_U32, 1, 1};
    all[OUT] = (buffer){"out", BUFFER_OUTPUT, ARGUMENT(bdi_decode.out), RUNGS_U8, 1, job->n, true};
    return true;
}

static void solve(bench_case *job) {
    buffer *all = job->buffers;
    uint32_t line = job->call.bdi_decode.line;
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
    job->call.bdi_decode.words = all[STREAM].count;
    all[OUT].count = damaged ? 0 : job->n;
    expect_status(job, &all[STATUS], damaged);
}

static answer present(const bench_case *job) {
    return answer_of_buffer(&job->buffers[OUT]);
}

/* clang-format off */
static const problem bdi_decode = {
    .name = "bdi-decode",
    .order = 100,
    .summary = "the bytes that a BDI stream stands for; the reference encodes --data first",
    .counted = "bytes in + bytes out",
    .parameters = {BDI_LINE_PARAMETER,
                   {"packed", "--data is a stream that bdi-encode saved", .is_flag = true},
                   BDI_DAMAGE_PARAMETER},
    .input = BDI_INPUT,
    .presets = {
        BDI_CODEC_PRESETS,
        BDI_OTHER_PRESETS,
        [PRESET_CHECK] = LINES(BDI_CHECK_LINES, BDI_DAMAGE_LINES),
        [PRESET_CHECK_QUICK] = LINES(BDI_QUICK_CHECK_LINES, BDI_QUICK_DAMAGE_LINES),
    },
    .settle = settle,
    .solve = solve,
    .present = present,
};
/* clang-format on */
REGISTER_PROBLEM(bdi_decode)
