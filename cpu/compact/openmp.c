/* Each of p threads counts what its share keeps. A scan of the p counts says where each share's
 * output starts, and each thread then compacts its share to that place.
 *
 * Work 2n, depth n/p + p. The input is read twice. */
#include "cpu/compact/serial.h"
#include "cpu/runtime/rung.h"

static rungs_status run(const rungs_call *call) {
    rungs_compact_args args = call->compact;
    int parts = threads_of(call);
    uint64_t places[POOL_MAX_THREADS + 1];

#pragma omp parallel num_threads(parts)
    {
#pragma omp for schedule(static, 1)
        for (int part = 0; part < parts; part++)
            places[part] = count_serial(args.in, span_share(args.n, part, parts));
#pragma omp single
        *args.kept = places[parts] = offsets_from_counts(places, parts);
#pragma omp for schedule(static, 1) nowait
        for (int part = 0; part < parts; part++)
            compact_serial(args.in, span_share(args.n, part, parts).begin, args.out,
                           (span){places[part], places[part + 1]});
    }
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "compact",
    .name = "cpu/openmp",
    .variant = RUNGS_VARIANT,
    .idea = "Each thread counts its share, then compacts it to where the counts before it end.",
    .work = "2n",
    .depth = "n/p + p",
    .knobs = {RUNGS_KNOB_THREADS},
    .run = run,
};
RUNGS_REGISTER(rung)
