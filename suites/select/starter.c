/* A selection to start from: the elements that pass the filter, or their indices, and their number.
 * Outputs arrive full of junk, and any length may be 0. */
#include "suites/select/arguments.h"

#define IS_BETWEEN(x, lo, hi, closed) ((x) >= (lo) && ((closed) ? (x) <= (hi) : (x) < (hi)))

static bool passes(const rungs_select_args *args, uint64_t i) {
    const rungs_filter filter = args->filter;
    if (filter.by == RUNGS_BY_BYTES)
        return filter.mask[i] != 0;
    if (filter.by == RUNGS_BY_BITS)
        return filter.mask[i / 8] >> i % 8 & 1;
    /* The variant u32 serves every type of that width. */
    if (filter.by == RUNGS_BY_UNSIGNED_RANGE)
        return IS_BETWEEN(((const uint32_t *)args->in)[i], filter.lo.u, filter.hi.u, filter.closed);
    if (filter.by == RUNGS_BY_SIGNED_RANGE)
        return IS_BETWEEN(((const int32_t *)args->in)[i], filter.lo.i, filter.hi.i, filter.closed);
    return IS_BETWEEN(((const float *)args->in)[i], filter.lo.f, filter.hi.f, filter.closed);
}

static rungs_status run(const rungs_call *call) {
    const rungs_select_args *args = RUNGS_ARGUMENTS(rungs_select_args, call);
    uint64_t kept = 0;
    for (uint64_t i = 0; i < args->n; i++) {
        if (!passes(args, i))
            continue;
        if (args->indices)
            ((uint64_t *)args->out)[kept++] = i;
        else
            ((uint32_t *)args->out)[kept++] = ((const uint32_t *)args->in)[i];
    }
    *args->kept = kept;
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "select",
    .name = "cpu/starter",
    .variant = "u32",
    .idea = "One loop appends each element that passes.",
    .work = "n",
    .depth = "n",
    .run = run,
};
RUNGS_REGISTER(rung)
