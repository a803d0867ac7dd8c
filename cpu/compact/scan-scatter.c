/* The parallel algorithm, run on one core: flag the elements to keep, scan the flags to find where
 * each one goes, then scatter.
 *
 * Work 3n, depth n. No step but the scan depends on a neighbour, which is why a GPU can use it. On
 * one core that buys nothing, and the three passes over a 64-bit array limit it. */
#include "core/element.h"
#include "rungs_plugin.h"

static size_t scratch_bytes(const rungs_call *call) {
    return (call->compact.n + 1) * sizeof(uint64_t);
}

static rungs_status run(const rungs_call *call) {
    const elem *in = call->compact.in;
    elem *out = call->compact.out;
    uint64_t n = call->compact.n, kept = 0;
    uint64_t *places = align_pointer(call->scratch, sizeof *places);

    for (uint64_t i = 0; i < n; i++)
        places[i] = in[i] != 0;
    for (uint64_t i = 0; i < n; i++) {
        uint64_t flag = places[i];
        places[i] = kept;
        kept += flag;
    }
    for (uint64_t i = 0; i < n; i++)
        if (in[i] != 0)
            out[places[i]] = in[i];

    *call->compact.kept = kept;
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "compact",
    .name = "cpu/scan-scatter",
    .variant = RUNGS_VARIANT,
    .idea = "Flag, scan the flags and scatter: the parallel algorithm on one core.",
    .work = "3n",
    .depth = "n",
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)
