/* A reduction by tag to start from: the sum of the values that carry each tag below `bins`.
 * Outputs arrive full of junk, and any length may be 0. */
#include "rungs_plugin.h"

static rungs_status run(const rungs_call *call) {
    const rungs_reduce_by_tag_args args = call->reduce_by_tag;
    memset(args.sums, 0, args.bins * sizeof *args.sums);
    for (uint64_t i = 0; i < args.n; i++)
        if (args.tags[i] < args.bins)
            args.sums[args.tags[i]] += args.values[i];
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "reduce-by-tag",
    .name = "cpu/starter",
    .idea = "One loop adds each value to its tag's sum.",
    .work = "n",
    .depth = "n",
    .run = run,
};
RUNGS_REGISTER(rung)
