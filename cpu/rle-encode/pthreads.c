/* Count, then encode, as in cpu/openmp, with AVX2 in both passes and a pool of waiting threads.
 *
 * Work 2n, depth (n/w + r)/p + p for r runs. With long runs, reading the input twice limits it. */
#define SIMD_BYTES 32
#include "cpu/rle-encode/avx2.h"
#include "cpu/rle-encode/ends.h"

typedef struct encode_shares {
    rungs_rle_encode_args args;
    summary summaries[POOL_MAX_THREADS];
} encode_shares;

SIMD static void summarise_share(void *context, int part, int parts) {
    encode_shares *job = context;
    span share = span_share(job->args.n, part, parts);
    span rest = {end_of_lines(share, job->args.n), share.end};
    summary found = NO_RUNS;
    for (uint64_t line = share.begin; line < rest.begin; line += CACHE_LINE) {
        uint64_t ends = ends_in_line(job->args.in + line),
                 count = (uint64_t)__builtin_popcountll(ends);
        if (ends)
            found = join_runs(found, (summary){count, first_end(line, ends), last_end(line, ends)});
    }
    job->summaries[part] = join_runs(found, summarise_serial(job->args, rest));
}

static void encode_share(void *context, int part, int parts) {
    const encode_shares *job = context;
    rle_encode_avx2(job->args, span_share(job->args.n, part, parts), job->summaries[part]);
}

static rungs_status run(const rungs_call *call) {
    encode_shares job = {.args = call->rle_encode};
    int parts = threads_of(call);
    pool_run_parts(parts, summarise_share, &job);
    *job.args.runs = join_parts(job.summaries, parts);
    pool_run_parts(parts, encode_share, &job);
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "rle-encode",
    .name = "cpu/pthreads",
    .idea = "Count then encode with AVX2, on a pool of threads that stay alive between calls.",
    .work = "2n",
    .depth = "(n/w + r)/p + p",
    .knobs = {RUNGS_KNOB_THREADS},
    .refuses = refuses_without_avx2,
    .run = run,
};
RUNGS_REGISTER(rung)
