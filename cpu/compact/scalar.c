/* One loop that stores every element, and moves on only past those that it keeps.
 *
 * Work n, depth n. An `if` around the store would be mispredicted on every other element when half
 * are kept; this way the time does not depend on the data. One store an element limits it. */
#include "core/element.h"
#include "rungs_plugin.h"

static rungs_status run(const rungs_call *call) {
    const elem *in = call->compact.in;
    elem *out = call->compact.out;
    uint64_t n = call->compact.n, kept = 0;
    for (uint64_t i = 0; i < n; i++) {
        elem value = in[i];
        out[kept] = value;
        kept += value != 0;
    }
    *call->compact.kept = kept;
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "compact",
    .name = "cpu/scalar",
    .variant = RUNGS_VARIANT,
    .idea = "One loop stores each element, and advances only past the non-zero ones.",
    .work = "n",
    .depth = "n",
    .run = run,
};
RUNGS_REGISTER(rung)
