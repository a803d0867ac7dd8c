/* Index, then fill, as in cpu/openmp, with AVX2 in both passes and a pool of waiting threads.
 *
 * Work n/w + r for r runs, depth (n/w + r)/p + p. With long runs memory limits it, as each line of
 * the output is read before it is written. */
#include "cpu/rle-decode/avx2.h"

typedef struct decode_shares {
    rungs_rle_decode_args args;
    run_index index;
} decode_shares;

TARGET_AVX2 static void measure_share(void *context, int part, int parts) {
    (void)parts;
    decode_shares *job = context;
    index_measure(&job->index, part);
}

static void decode_share(void *context, int part, int parts) {
    const decode_shares *job = context;
    rle_decode_avx2(job->args, index_piece(&job->index, part, parts, 0));
}

static rungs_status run(const rungs_call *call) {
    decode_shares job;
    job.args = call->rle_decode;
    int parts = threads_of(call);
    index_open(&job.index, job.args.lengths, job.args.runs, parts);
    pool_run_parts(parts, measure_share, &job);
    index_close(&job.index);
    if (report_length(&job.args, job.index.length))
        pool_run_parts(parts, decode_share, &job);
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "rle-decode",
    .name = "cpu/pthreads",
    .idea = "Index then fill with AVX2, on a pool of threads that stay alive between calls.",
    .work = "n/w + r",
    .depth = "(n/w + r)/p + p",
    .knobs = {RUNGS_KNOB_THREADS},
    .refuses = refuses_without_avx2,
    .run = run,
};
RUNGS_REGISTER(rung)
