/* A compaction to start from: the non-zero elements in order, and their number.
 * Outputs arrive full of junk, and any length may be 0. */
#include "rungs_plugin.h"

static rungs_status run(const rungs_call *call) {
    const uint32_t *in = call->compact.in;
    uint32_t *out = call->compact.out;
    uint64_t kept = 0;
    for (uint64_t i = 0; i < call->compact.n; i++)
        if (in[i] != 0)
            out[kept++] = in[i];
    *call->compact.kept = kept;
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "compact",
    .name = "cpu/starter",
    .variant = "u32",
    .idea = "One loop appends each element that it keeps.",
    .work = "n",
    .depth = "n",
    .run = run,
};
RUNGS_REGISTER(rung)
