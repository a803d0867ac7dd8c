/* One loop over the segments, and a scan's loop inside it.
 *
 * Work n + s, for s segments. Where their lengths vary, the end of each inner loop is a
 * mispredicted branch, which costs as much as a dozen elements. */
#include "core/operator.h"
#include "suites/segments/arguments.h"

static rungs_status run(const rungs_call *call) {
    const rungs_segmented_args args = *RUNGS_ARGUMENTS(rungs_segmented_args, call);
    const elem *in = args.in;
    elem *out = args.out;
    for (uint64_t s = 0, begin = 0; s < args.segments.count; s++) {
        uint64_t end = segment_start(args.segments, s + 1);
        carry total = widen(identity());
        elem before = of_nothing();
        for (uint64_t i = begin; i < end; i++) {
            total = combine_carries(total, widen(in[i]));
            out[i] = args.kind == RUNGS_EXCLUSIVE ? before : narrow(total);
            before = narrow(total);
        }
        begin = end;
    }
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "segmented-scan",
    .name = "cpu/scalar",
    .variant = RUNGS_VARIANT,
    .idea = "One loop takes the segments in turn, and another carries a running total along each.",
    .work = "n + s",
    .depth = "n + s",
    .flags = RUNGS_IN_PLACE | RUNGS_REPEATABLE,
    .run = run,
};
RUNGS_REGISTER(rung)
