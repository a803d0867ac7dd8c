/* The library's reduction by tag: see library.c. */
#include "cpu/runtime/rung.h"

static size_t scratch_bytes(const rungs_call *call) {
    return rungs_reduce_by_tag_scratch(call->reduce_by_tag.bins, threads_of(call));
}

static rungs_status run(const rungs_call *call) {
    const rungs_reduce_by_tag_args *args = &call->reduce_by_tag;
    return rungs_reduce_by_tag(args->tags, args->values, args->n, args->bins, args->sums,
                               call->scratch, call->scratch_bytes, threads_of(call));
}

static const rungs_rung rung = {
    .problem = "reduce-by-tag",
    .name = "cpu/tuned",
    .idea = "Each thread adds to tables of its own, several where they fit the L1 cache.",
    .work = "n + p bins",
    .depth = "n/p + bins",
    .knobs = {RUNGS_KNOB_THREADS},
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)
