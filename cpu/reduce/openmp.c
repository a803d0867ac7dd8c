/* Each of p threads totals its share, and the p totals are combined in order. OpenMP's own
 * reduction clause promises no order, which affine maps and repeatable float sums both need.
 *
 * Work n, depth n/p + p. With enough threads, memory limits it. */
#include "cpu/runtime/rung.h"
#include "cpu/scan/serial.h"

static rungs_status run(const rungs_call *call) {
    rungs_reduce_args args = call->reduce;
    int parts = threads_of(call);
    carry totals[POOL_MAX_THREADS], total = widen(identity());
#pragma omp parallel for schedule(static, 1) num_threads(parts)
    for (int part = 0; part < parts; part++)
        totals[part] = reduce_serial(args.in, span_share(args.n, part, parts));
    for (int part = 0; part < parts; part++)
        total = combine_carries(total, totals[part]);
    *(elem *)args.out = args.n > 0 ? narrow(total) : of_nothing();
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "reduce",
    .name = "cpu/openmp",
    .variant = RUNGS_VARIANT,
    .idea = "Each thread totals its share, and the totals are combined in order.",
    .work = "n",
    .depth = "n/p + p",
    .flags = RUNGS_REPEATABLE,
    .knobs = {RUNGS_KNOB_THREADS},
    .run = run,
};
RUNGS_REGISTER(rung)
