/* Count, then compact, as in cpu/openmp, with AVX2 in both passes and a pool of waiting threads.
 *
 * Work 2n, depth n/(pw) + p. Memory limits it: the input is read twice, and each line of the output
 * is read before it is written. */
#define SIMD_BYTES 32
#include "cpu/compact/avx2.h"
#include "cpu/compact/job.h"
#include "cpu/select/keepers.h"

typedef struct compact_shares {
    rungs_compact_args args;
    uint64_t places[POOL_MAX_THREADS + 1];
} compact_shares;

SIMD static void count_share(void *context, int part, int parts) {
    compact_shares *job = context;
    job->places[part] = count_keepers(compaction(job->args.in, NULL, false),
                                      span_share(job->args.n, part, parts), (lookahead){0}, 0);
}

static void compact_share(void *context, int part, int parts) {
    const compact_shares *job = context;
    span place = {job->places[part], job->places[part + 1]};
    TYPED(compact_avx2)(&job->args, span_share(job->args.n, part, parts), place);
}

static rungs_status run(const rungs_call *call) {
    compact_shares job = {.args = call->compact};
    int parts = threads_of(call);
    pool_run_parts(parts, count_share, &job);
    *job.args.kept = job.places[parts] = offsets_from_counts(job.places, parts);
    pool_run_parts(parts, compact_share, &job);
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "compact",
    .name = "cpu/pthreads",
    .variant = RUNGS_VARIANT,
    .idea = "Count then compact with AVX2, on a pool of threads that stay alive between calls.",
    .work = "2n",
    .depth = "n/(pw) + p",
    .knobs = {RUNGS_KNOB_THREADS},
    .refuses = refuses_without_avx2,
    .run = run,
};
RUNGS_REGISTER(rung)
