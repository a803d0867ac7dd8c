/* The library's segmented scan: see kernel.c, and cpu/segments/walk.h. */
#include "core/operator.h"
#include "cpu/runtime/rung.h"
#include "rungs.h"
#include "suites/segments/arguments.h"

static rungs_status run(const rungs_call *call) {
    const rungs_segmented_args *args = RUNGS_ARGUMENTS(rungs_segmented_args, call);
    return TYPED(rungs_segmented_scan)(args->in, args->out, args->n, args->segments, args->kind,
                                       threads_of(call));
}

static const rungs_rung rung = {
    .problem = "segmented-scan",
    .name = "cpu/tuned",
    .variant = RUNGS_VARIANT,
    .idea = "Threads take equal shares of the elements and offsets together, and scan short "
            "segments many at a time in vectors.",
    .work = "n log w + s",
    .depth = "(n/w + s)/p",
    .flags = RUNGS_IN_PLACE | RUNGS_REPEATABLE,
    .knobs = {RUNGS_KNOB_THREADS},
    .run = run,
};
RUNGS_REGISTER(rung)
