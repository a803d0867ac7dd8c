/* A reduction to start from: all of the elements, combined in order into one.
 * Outputs arrive full of junk, and any length may be 0. */

/* Gives `elem`, identity() and combine(earlier, later). The file is built for u32 sums, and again
 * for `affine`, which shows up swapped operands. */
#define RUNGS_GENERIC
#include "rungs_plugin.h"

static rungs_status run(const rungs_call *call) {
    const elem *in = call->reduce.in;
    elem total = identity();
    for (uint64_t i = 0; i < call->reduce.n; i++)
        total = combine(total, in[i]);
    *(elem *)call->reduce.out = total;
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "reduce",
    .name = "cpu/starter",
    .variant = RUNGS_VARIANT,
    .idea = "One loop carries the running total.",
    .work = "n",
    .depth = "n",
    .run = run,
};
RUNGS_REGISTER(rung)
