/* A histogram that adds a value where the plain one adds 1.
 *
 * Work n, depth n. When a tag repeats, each addition waits for the store of the one before. */
#include "rungs_plugin.h"

static rungs_status run(const rungs_call *call) {
    rungs_reduce_by_tag_args args = call->reduce_by_tag;
    memset(args.sums, 0, args.bins * sizeof *args.sums);
    for (uint64_t i = 0; i < args.n; i++)
        if (args.tags[i] < args.bins)
            args.sums[args.tags[i]] += args.values[i];
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "reduce-by-tag",
    .name = "cpu/scalar",
    .idea = "One loop adds each value to its tag's sum.",
    .work = "n",
    .depth = "n",
    .run = run,
};
RUNGS_REGISTER(rung)
