/* The library's encoder: see kernel.c, and cpu/runtime/pipeline.h for how the chunks flow. */
#include "cpu/runtime/rung.h"
#include "suites/rle/elements.h"

static rungs_status run(const rungs_call *call) {
    const rungs_rle_encode_args *args = &call->rle_encode;
    return TYPED(rungs_rle_encode)(elements_in(args->in), args->n, elements_out(args->values),
                                   args->lengths, args->runs, threads_of(call));
}

static const rungs_rung rung = {
    .problem = "rle-encode",
    .name = "cpu/tuned",
    .variant = RUNGS_VARIANT,
    .idea = "One trip through memory: chunks are counted, wait in the L2 cache for their place, "
            "and are encoded a line at a time.",
    .work = "n",
    .depth = "n/(pw)",
    .knobs = {RUNGS_KNOB_THREADS},
    .run = run,
};
RUNGS_REGISTER(rung)
