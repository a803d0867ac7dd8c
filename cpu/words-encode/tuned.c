/* The library's encoder (cpu/words/kernel.c). The scalar rung's code runs on vectors, with a line
 * in each lane, and chunks flow through cpu/runtime/pipeline.h.
 *
 * Work n, depth n/(pw). Instructions limit it. */
#include "core/line_arguments.h"
#include "cpu/runtime/rung.h"
#include "rungs.h"
#include "suites/words/codec.h"

static rungs_status run(const rungs_call *call) {
    const line_encode_args *args = RUNGS_ARGUMENTS(line_encode_args, call);
    return CODEC_NAME(rungs_, _encode)(args->in, args->n, args->stream, args->words,
                                       threads_of(call));
}

static const rungs_rung rung = {
    .problem = RUNGS_VARIANT "-encode",
    .name = "cpu/tuned",
    .idea = "Each lane of a vector codes a line of its own, on every core.",
    .work = "n",
    .depth = "n/(pw)",
    .knobs = {RUNGS_KNOB_THREADS},
    .run = run,
};
RUNGS_REGISTER(rung)
