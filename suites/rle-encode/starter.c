/* A run-length encoder to start from: the value and length of each run, and their number.
 * Outputs arrive full of junk, and any length may be 0. */
#include "rungs_plugin.h"

static rungs_status run(const rungs_call *call) {
    const rungs_rle_encode_args args = call->rle_encode;
    uint64_t runs = 0;
    for (uint64_t start = 0, end = 0; start < args.n; start = end) {
        while (end < args.n && args.in[end] == args.in[start] && end - start < RUNGS_MAX_RUN)
            end++;
        args.values[runs] = args.in[start];
        args.lengths[runs++] = (uint32_t)(end - start);
    }
    *args.runs = runs;
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "rle-encode",
    .name = "cpu/starter",
    .idea = "One loop finds the end of each run.",
    .work = "n",
    .depth = "n",
    .run = run,
};
RUNGS_REGISTER(rung)
