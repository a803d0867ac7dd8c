/* The library's compaction: see kernel.c, and cpu/runtime/pipeline.h for how the chunks flow. */
#include "core/element.h"
#include "cpu/runtime/rung.h"

static rungs_status run(const rungs_call *call) {
    const rungs_compact_args *args = &call->compact;
    return TYPED(rungs_compact)(args->in, args->out, args->n, args->kept, threads_of(call));
}

static const rungs_rung rung = {
    .problem = "compact",
    .name = "cpu/tuned",
    .variant = RUNGS_VARIANT,
    .idea = "One trip through memory: chunks are counted, wait in the L2 cache for their place, "
            "and are packed into whole lines.",
    .work = "n",
    .depth = "n/(pw)",
    .knobs = {RUNGS_KNOB_THREADS},
    .run = run,
};
RUNGS_REGISTER(rung)
