/* One loop that stores every element, or its index, and moves on only past those that it keeps.
 *
 * Work n, depth n. As in compaction, there is no branch to mispredict, and one store an element
 * limits it. */
#include "core/element.h"
#include "suites/select/arguments.h"
#include "suites/select/interval.h"

static inline uint64_t select_by(rungs_filter_kind by, bool indices,
                                 const rungs_select_args *args) {
    const elem *in = args->in;
    const uint8_t *mask = args->filter.mask;
    elem *values = args->out;
    uint64_t *positions = args->out, n = args->n, kept = 0;
    interval range = {0};
    if (by != RUNGS_BY_BYTES && by != RUNGS_BY_BITS)
        range = interval_of(args->filter, sizeof(elem));
    for (uint64_t i = 0; i < n && !range.is_empty; i++) {
        if (indices)
            positions[kept] = i;
        else
            values[kept] = in[i];
        kept += by == RUNGS_BY_BYTES  ? mask[i] != 0
                : by == RUNGS_BY_BITS ? mask[i / 8] >> i % 8 & 1
                                      : interval_holds(range, in[i], sizeof(elem));
    }
    return kept;
}

/* The compiler makes a loop for each kind of filter and of output. */
static inline uint64_t select_into(bool indices, const rungs_select_args *args) {
    return args->filter.by == RUNGS_BY_BYTES  ? select_by(RUNGS_BY_BYTES, indices, args)
           : args->filter.by == RUNGS_BY_BITS ? select_by(RUNGS_BY_BITS, indices, args)
                                              : select_by(RUNGS_BY_UNSIGNED_RANGE, indices, args);
}

static rungs_status run(const rungs_call *call) {
    const rungs_select_args *args = RUNGS_ARGUMENTS(rungs_select_args, call);
    *args->kept = args->indices ? select_into(true, args) : select_into(false, args);
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "select",
    .name = "cpu/scalar",
    .variant = RUNGS_VARIANT,
    .idea = "One loop stores each element, and advances only past those that pass the filter.",
    .work = "n",
    .depth = "n",
    .run = run,
};
RUNGS_REGISTER(rung)
