/* The library's reduction by key: see kernel.c, and cpu/runtime/pipeline.h for how chunks flow. */
#include "core/operator.h"
#include "cpu/runtime/rung.h"
#include "rungs.h"
#include "suites/reduce-by-key/arguments.h"

static rungs_status run(const rungs_call *call) {
    const rungs_reduce_by_key_args *args = RUNGS_ARGUMENTS(rungs_reduce_by_key_args, call);
    return TYPED(rungs_reduce_by_key)(args->keys, args->in, args->out, args->n, args->runs,
                                      threads_of(call));
}

static const rungs_rung rung = {
    .problem = "reduce-by-key",
    .name = "cpu/tuned",
    .variant = RUNGS_VARIANT,
    .idea = "Vectors are scanned within their runs, and packed at the runs' ends, in one trip "
            "through memory.",
    .work = "n",
    .depth = "n/(pw)",
    .flags = RUNGS_REPEATABLE,
    .knobs = {RUNGS_KNOB_THREADS},
    .run = run,
};
RUNGS_REGISTER(rung)
