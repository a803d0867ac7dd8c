/* The library's reduction: see library.c. */
#include "core/operator.h"
#include "cpu/runtime/rung.h"

static rungs_status run(const rungs_call *call) {
    const rungs_reduce_args *args = &call->reduce;
    return TYPED(rungs_reduce)(args->in, args->out, args->n, threads_of(call));
}

static const rungs_rung rung = {
    .problem = "reduce",
    .name = "cpu/tuned",
    .variant = RUNGS_VARIANT,
    .idea = "Threads claim pieces, and total them in the widest vectors while prefetching.",
    .work = "n",
    .depth = "n/(pw)",
    .flags = RUNGS_REPEATABLE,
    .knobs = {RUNGS_KNOB_THREADS},
    .run = run,
};
RUNGS_REGISTER(rung)
