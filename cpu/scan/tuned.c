/* The library's scan: see kernel.c, and cpu/runtime/pipeline.h for how the chunks flow. */
#include "core/operator.h"
#include "cpu/runtime/rung.h"

static rungs_status run(const rungs_call *call) {
    const rungs_scan_args *args = &call->scan;
    return TYPED(rungs_scan)(args->in, args->out, args->n, args->kind, threads_of(call));
}

static const rungs_rung rung = {
    .problem = "scan",
    .name = "cpu/tuned",
    .variant = RUNGS_VARIANT,
    .idea = "One trip through memory: chunks wait in the L2 cache for their prefix, and are "
            "streamed out while later ones load.",
    .work = "n log w",
    .depth = "n/(pw)",
    .flags = RUNGS_IN_PLACE | RUNGS_REPEATABLE,
    .knobs = {RUNGS_KNOB_THREADS},
    .run = run,
};
RUNGS_REGISTER(rung)
