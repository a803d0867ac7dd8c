/* The library's segmented reduction: see kernel.c, and cpu/segments/walk.h. */
#include "core/operator.h"
#include "cpu/runtime/rung.h"
#include "rungs.h"
#include "suites/segments/arguments.h"

static rungs_status run(const rungs_call *call) {
    const rungs_segmented_args *args = RUNGS_ARGUMENTS(rungs_segmented_args, call);
    return TYPED(rungs_segmented_reduce)(args->in, args->out, args->n, args->segments,
                                         threads_of(call));
}

static const rungs_rung rung = {
    .problem = "segmented-reduce",
    .name = "cpu/tuned",
    .variant = RUNGS_VARIANT,
    .idea = "Threads take equal shares of the elements and offsets together, and scan short "
            "segments many at a time in vectors.",
    .work = "n log w + s",
    .depth = "(n/w + s)/p",
    .flags = RUNGS_REPEATABLE,
    .knobs = {RUNGS_KNOB_THREADS},
    .run = run,
};
RUNGS_REGISTER(rung)
