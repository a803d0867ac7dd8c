/* The library's sum of a stream: each line is decoded into a register, and added from there. */
#include "cpu/runtime/rung.h"

static rungs_status run(const rungs_call *call) {
    const rungs_bdi_sum_args *args = &call->bdi_sum;
    *args->status =
        rungs_bdi_sum(args->stream, args->words, args->sum, args->n, args->line, threads_of(call));
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "bdi-sum",
    .name = "cpu/tuned",
    .idea = "Read only the stream: decode each line into a register, and add it from there.",
    .work = "n",
    .depth = "n/(pw)",
    .knobs = {RUNGS_KNOB_THREADS},
    .run = run,
};
RUNGS_REGISTER(rung)
