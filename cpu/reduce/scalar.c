/* One loop and one running total.
 *
 * Work n, depth n. Each step waits for the one before, so the operator's latency limits it. */
#include "core/operator.h"
#include "rungs_plugin.h"

static rungs_status run(const rungs_call *call) {
    const elem *in = call->reduce.in;
    carry total = widen(identity());
    for (uint64_t i = 0; i < call->reduce.n; i++)
        total = combine_carries(total, widen(in[i]));
    *(elem *)call->reduce.out = call->reduce.n > 0 ? narrow(total) : of_nothing();
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "reduce",
    .name = "cpu/scalar",
    .variant = RUNGS_VARIANT,
    .idea = "One loop combines each element into a running total.",
    .work = "n",
    .depth = "n",
    .flags = RUNGS_REPEATABLE,
    .run = run,
};
RUNGS_REGISTER(rung)
