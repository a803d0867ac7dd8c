/* Compare w elements with zero at once, and look up by the resulting mask the permutation that
 * moves the kept ones to the front (pack_lanes in lanes.h). Store the whole register, and advance
 * by the number kept: the next store covers the junk.
 *
 * Work n, depth n/w. What one core can draw from memory limits it. */
#include "cpu/compact/avx2.h"

SIMD uint64_t TYPED(compact_avx2)(const rungs_compact_args *args, span part, span place) {
    const elem *in = args->in;
    elem *out = args->out;
    uint64_t i = part.begin, at = place.begin;
    for (; i + LANES <= part.end && at + LANES <= place.end; i += LANES)
        at += pack_lanes(in + i, out + at);

    /* Too little input or room is left to store a whole register. */
    while (i < part.end && at < place.end) {
        if (i + LANES <= part.end && count_lanes(in + i) == 0) {
            i += LANES;
        } else {
            out[at] = in[i];
            at += in[i++] != 0;
        }
    }
    return at;
}

static rungs_status run(const rungs_call *call) {
    span all = {0, call->compact.n};
    *call->compact.kept = TYPED(compact_avx2)(&call->compact, all, all);
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "compact",
    .name = "cpu/avx2",
    .variant = RUNGS_VARIANT,
    .idea = "Pack each vector with a permutation looked up by its mask, and store it whole.",
    .work = "n",
    .depth = "n/w",
    .refuses = refuses_without_avx2,
    .run = run,
};
RUNGS_REGISTER(rung)
