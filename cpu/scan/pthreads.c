/* Reduce, then scan, as in cpu/openmp, with AVX2 in both passes and a pool of waiting threads.
 *
 * Work n log w, depth n/(pw) + p. Memory limits it: the input is read twice, and each line of the
 * output is read before it is written, so four bytes move for every two that are counted. */
#define SIMD_BYTES 32
#include "cpu/scan/avx2.h"
#include "cpu/scan/vectors.h"

typedef struct scan_shares {
    rungs_scan_args args;
    carry totals[POOL_MAX_THREADS];
} scan_shares;

SIMD static void reduce_share(void *context, int part, int parts) {
    scan_shares *job = context;
    bool is_needed = part < parts - 1; /* no share comes after the last */
    job->totals[part] =
        is_needed ? reduce_vectors(job->args.in, span_share(job->args.n, part, parts), NULL)
                  : widen(identity());
}

static void scan_share(void *context, int part, int parts) {
    const scan_shares *job = context;
    TYPED(scan_avx2)(&job->args, span_share(job->args.n, part, parts), job->totals[part]);
}

static rungs_status run(const rungs_call *call) {
    scan_shares job = {.args = call->scan};
    int parts = threads_of(call);
    pool_run_parts(parts, reduce_share, &job);
    scan_totals(job.totals, parts);
    pool_run_parts(parts, scan_share, &job);
    set_first_result(call->scan.out, call->scan.n, call->scan.kind);
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "scan",
    .name = "cpu/pthreads",
    .variant = RUNGS_VARIANT,
    .idea = "Reduce then scan with AVX2, on a pool of threads that stay alive between calls.",
    .work = "n log w",
    .depth = "n/(pw) + p",
    .flags = RUNGS_IN_PLACE | RUNGS_REPEATABLE,
    .knobs = {RUNGS_KNOB_THREADS},
    .refuses = refuses_without_avx2,
    .run = run,
};
RUNGS_REGISTER(rung)
