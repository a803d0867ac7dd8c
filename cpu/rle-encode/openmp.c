/* Each of p threads counts the runs that end in its share, and notes where the last one ends. A
 * scan of those tells each thread where to write, and where its first run began.
 *
 * Work 2n, depth n/p + p. Both passes look at one byte at a time. */
#include "cpu/rle-encode/runs.h"
#include "cpu/runtime/rung.h"

static rungs_status run(const rungs_call *call) {
    rungs_rle_encode_args args = call->rle_encode;
    int parts = threads_of(call);
    summary summaries[POOL_MAX_THREADS];

#pragma omp parallel num_threads(parts)
    {
#pragma omp for schedule(static, 1)
        for (int part = 0; part < parts; part++)
            summaries[part] = summarise_serial(args, span_share(args.n, part, parts));
#pragma omp single
        *args.runs = join_parts(summaries, parts);
#pragma omp for schedule(static, 1) nowait
        for (int part = 0; part < parts; part++)
            encode_serial(args, span_share(args.n, part, parts), summaries[part]);
    }
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "rle-encode",
    .name = "cpu/openmp",
    .idea =
        "Each thread counts the runs that end in its share, then writes them after those before.",
    .work = "2n",
    .depth = "n/p + p",
    .knobs = {RUNGS_KNOB_THREADS},
    .run = run,
};
RUNGS_REGISTER(rung)
