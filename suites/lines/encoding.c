/* A problem that encodes lines. */
#include "core/line_arguments.h"
#include "core/line_frame.h"
#include "suites/lines/cases.h"

enum { WORDS = FIRST_OWN_BUFFER };

bool settle_encoding(rungs_case *job, const line_codec *codec) {
    line_encode_args *args = RUNGS_CASE_ARGUMENTS(line_encode_args, job);
    *args = (line_encode_args){.n = job->n, .line = settle_lines(job, codec)};
    rungs_input(job, "in", &args->in, RUNGS_U8, job->n);
    declare_choices(job, args->line);
    rungs_output(job, "stream", &args->stream, RUNGS_U32, frame_bound(job->n, args->line));
    rungs_output(job, "words", &args->words, RUNGS_U64, 1)->counted = false;
    return true;
}

void solve_encoding(rungs_case *job) {
    make_stream(job, RUNGS_CASE_ARGUMENTS(line_encode_args, job)->line);
    *(uint64_t *)job->buffers[WORDS].values = job->buffers[STREAM].count;
}

rungs_answer present_encoding(const rungs_case *job) {
    if (rungs_parameter_is(job, "packed", "1"))
        return rungs_answer_of(&job->buffers[STREAM]);
    rungs_answer result = rungs_answer_of(&job->buffers[CHOICES]);
    result.columns[0].labels = codec_of(job)->encodings;
    return result;
}
