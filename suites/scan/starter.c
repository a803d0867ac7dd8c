/* A scan to start from: out[i] combines in[0..i], or in[0..i) if it is exclusive.
 * Outputs arrive full of junk, and any length may be 0. */

/* Gives `elem`, identity() and combine(earlier, later). The file is built for u32 sums, and again
 * for `affine`, which shows up swapped operands. */
#define RUNGS_GENERIC
#include "rungs_plugin.h"

static rungs_status run(const rungs_call *call) {
    const elem *in = call->scan.in;
    elem *out = call->scan.out;
    int inclusive = call->scan.kind == RUNGS_INCLUSIVE;
    elem total = identity();
    for (uint64_t i = 0; i < call->scan.n; i++) {
        elem before = total;
        total = combine(total, in[i]);
        out[i] = inclusive ? total : before;
    }
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "scan",
    .name = "cpu/starter",
    .variant = RUNGS_VARIANT,
    .idea = "One loop carries the running total.",
    .work = "n",
    .depth = "n",
    .run = run,
};
RUNGS_REGISTER(rung)
