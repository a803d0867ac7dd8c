/* The library's sort: see plan.c, then blocks.h for keys alone and buckets.c for pairs. */
#include "core/element.h"
#include "cpu/runtime/rung.h"
#include "rungs.h"
#include "suites/sort/arguments.h"

static size_t scratch_bytes(const rungs_call *call) {
    const rungs_sort_args *args = RUNGS_ARGUMENTS(rungs_sort_args, call);
    return rungs_sort_scratch(args->n, sizeof(elem), args->pairs ? sizeof(uint32_t) : 0);
}

static rungs_status run(const rungs_call *call) {
    const rungs_sort_args *args = RUNGS_ARGUMENTS(rungs_sort_args, call);
    if (!args->pairs)
        return TYPED(rungs_sort)(args->keys, args->sorted, args->n, call->scratch,
                                 call->scratch_bytes, threads_of(call));
    return TYPED(rungs_sort_pairs)(args->keys, args->sorted, args->values, args->sorted_values,
                                   args->n, call->scratch, call->scratch_bytes, threads_of(call));
}

static const rungs_rung rung = {
    .problem = "sort",
    .name = "cpu/tuned",
    .variant = RUNGS_VARIANT,
    .idea = "The keys are cut into buckets that fit the cache, and vectors sort each one there.",
    .work = "n log n / w",
    .depth = "n log n / (pw)",
    .knobs = {RUNGS_KNOB_THREADS},
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)
