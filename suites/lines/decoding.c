/* A problem that decodes a stream: one that the reference makes of the dataset, or a saved one. */
#include "core/line_arguments.h"
#include "core/line_frame.h"
#include "suites/lines/cases.h"

enum { STATUS = FIRST_OWN_BUFFER, OUT };

static bool is_packed(const rungs_case *job) {
    return rungs_parameter_is(job, "packed", "1");
}

/* A saved stream says for itself how long its data and its lines are. */
static bool read_header(rungs_case *job, const line_codec *codec) {
    const rungs_array *file = job->file;
    if (!file || job->n != file->count || damage_is_wanted(job))
        return rungs_refuse("--packed takes a saved stream as --data, with no --size or --damage");
    uint32_t line, magic = (uint32_t)read_number((const uint8_t *)codec->magic, 4);
    if (file->count % 4 || !frame_describe(magic, file->values, file->count / 4, &job->n, &line))
        return rungs_refuse("%s is damaged, or is not a version 1 stream of %s", job->data,
                            codec->name);
    const char *given = rungs_parameter_text(job, "line");
    if (*given && !rungs_parameter_is(job, "line", line == 32 ? "32" : "64"))
        return rungs_refuse("%s has lines of %u bytes, not --line %s", job->data, line, given);
    if (codec->encodings)
        rungs_set_parameter(job, "line", "%u", line);
    return true;
}

bool settle_decoding(rungs_case *job, const line_codec *codec) {
    if (is_packed(job) && !read_header(job, codec))
        return false;
    line_decode_args *args = RUNGS_CASE_ARGUMENTS(line_decode_args, job);
    *args = (line_decode_args){.n = job->n, .line = settle_lines(job, codec)};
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

void solve_decoding(rungs_case *job) {
    rungs_buffer *all = job->buffers;
    line_decode_args *args = RUNGS_CASE_ARGUMENTS(line_decode_args, job);
    uint32_t line = args->line;
    bool damaged;
    if (is_packed(job)) {
        memcpy(all[STREAM].values, all[BYTES].values, all[BYTES].count);
        damaged = !reference_decode(codec_of(job), all[STREAM].values, all[STREAM].count,
                                    all[OUT].values, job->n, line);
    } else {
        make_stream(job, line);
        damaged = damage_stream(job, line);
        memcpy(all[OUT].values, all[BYTES].values, job->n);
    }
    args->words = all[STREAM].count;
    all[OUT].count = damaged ? 0 : job->n;
    expect_status(job, &all[STATUS], damaged);
}

rungs_answer present_decoding(const rungs_case *job) {
    return rungs_answer_of(&job->buffers[OUT]);
}
