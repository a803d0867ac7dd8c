/* A run-length decoder to start from. It reports the whole length even if that does not fit.
 * Outputs arrive full of junk, and any length may be 0. */
#include "rungs_plugin.h"

static rungs_status run(const rungs_call *call) {
    const rungs_rle_decode_args args = call->rle_decode;
    uint64_t length = 0;
    for (uint64_t i = 0; i < args.runs; length += args.lengths[i++])
        if (length + args.lengths[i] <= args.capacity)
            memset(args.out + length, args.values[i], args.lengths[i]);
    *args.length = length;
    *args.status = length <= args.capacity ? RUNGS_OK : RUNGS_OUTPUT_TOO_SMALL;
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "rle-decode",
    .name = "cpu/starter",
    .idea = "One loop fills in each run.",
    .work = "n",
    .depth = "n",
    .run = run,
};
RUNGS_REGISTER(rung)
