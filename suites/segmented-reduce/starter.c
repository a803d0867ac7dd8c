/* A segmented reduction to start from: one segment after another.
 * Outputs arrive full of junk, and any length may be 0, as may a segment's. */

/* Gives `elem`, identity() and combine(earlier, later). The file is built for u32 sums, and again
 * for `affine`, which shows up swapped operands. */
#define RUNGS_GENERIC
#include "suites/segments/arguments.h"

static rungs_status run(const rungs_call *call) {
    const rungs_segmented_args args = *RUNGS_ARGUMENTS(rungs_segmented_args, call);
    const elem *in = args.in;
    elem *out = args.out;
    for (uint64_t s = 0; s < args.segments.count; s++) {
        uint64_t end = segment_start(args.segments, s + 1);
        elem total = identity();
        for (uint64_t i = segment_start(args.segments, s); i < end; i++)
            total = combine(total, in[i]);
        out[s] = total;
    }
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "segmented-reduce",
    .name = "cpu/starter",
    .variant = RUNGS_VARIANT,
    .idea = "One loop takes the segments in turn.",
    .work = "n + s",
    .depth = "n + s",
    .run = run,
};
RUNGS_REGISTER(rung)
