/* One loop and one running total.
 *
 * Work n, depth n. Each step needs the result of the one before, so the loop runs no faster than
 * one operation's latency an element, however many units the core has. */
#include "core/operator.h"
#include "rungs_plugin.h"

static rungs_status run(const rungs_call *call) {
    const elem *in = call->scan.in;
    elem *out = call->scan.out;
    uint64_t n = call->scan.n;

    carry total = widen(identity());
    if (call->scan.kind == RUNGS_INCLUSIVE) {
        for (uint64_t i = 0; i < n; i++) {
            total = combine_carries(total, widen(in[i]));
            out[i] = narrow(total);
        }
    } else if (n > 0) {
        total = widen(in[0]);
        out[0] = of_nothing();
        for (uint64_t i = 1; i < n; i++) {
            elem value = in[i];
            out[i] = narrow(total);
            total = combine_carries(total, widen(value));
        }
    }
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "scan",
    .name = "cpu/scalar",
    .variant = RUNGS_VARIANT,
    .idea = "One loop carries a running total from each element to the next.",
    .work = "n",
    .depth = "n",
    .flags = RUNGS_IN_PLACE | RUNGS_REPEATABLE,
    .run = run,
};
RUNGS_REGISTER(rung)
