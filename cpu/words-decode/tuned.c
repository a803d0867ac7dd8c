/* The library's decoder (cpu/words/kernel.c). A line's codes must be read in turn, but lines do not
 * depend on each other, so each lane of a vector reads a line of its own.
 *
 * Work n, depth n/(pw). Fetching each lane's next bits limits it. */
#include "core/line_arguments.h"
#include "cpu/runtime/rung.h"
#include "rungs.h"
#include "suites/words/codec.h"

static rungs_status run(const rungs_call *call) {
    const line_decode_args *args = RUNGS_ARGUMENTS(line_decode_args, call);
    *args->status = CODEC_NAME(rungs_, _decode)(args->stream, args->words, args->out, args->n,
                                                threads_of(call));
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = RUNGS_VARIANT "-decode",
    .name = "cpu/tuned",
    .idea = "Each lane of a vector reads a line of its own, on every core.",
    .work = "n",
    .depth = "n/(pw)",
    .knobs = {RUNGS_KNOB_THREADS},
    .run = run,
};
RUNGS_REGISTER(rung)
