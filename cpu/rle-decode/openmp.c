/* Each of p threads sums a share of the lengths, and a scan of the sums says where each share's
 * output starts. With that index each thread finds a piece of equal effort (pieces.h), which may
 * begin and end inside a run, and fills it.
 *
 * Work n + r for r runs, depth (n + r)/p + p. Short runs pay for a call to memset each. */
#include "cpu/rle-decode/pieces.h"
#include "cpu/runtime/rung.h"

static void decode_piece(rungs_rle_decode_args args, piece own) {
    uint64_t at = own.out.begin, run_end = own.run_start;
    for (uint64_t r = own.run; at < own.out.end; r++) {
        run_end += args.lengths[r];
        uint64_t stop = min_u64(run_end, own.out.end);
        memset(args.out + at, args.values[r], stop - at);
        at = stop;
    }
}

static rungs_status run(const rungs_call *call) {
    rungs_rle_decode_args args = call->rle_decode;
    int parts = threads_of(call);
    run_index index;
    index_open(&index, args.lengths, args.runs, parts);

#pragma omp parallel for num_threads(parts) schedule(static, 1)
    for (int part = 0; part < parts; part++)
        index_measure(&index, part);
    index_close(&index);
    if (!report_length(&args, index.length))
        return RUNGS_OK;

#pragma omp parallel for num_threads(parts) schedule(static, 1)
    for (int part = 0; part < parts; part++)
        decode_piece(args, index_piece(&index, part, parts, 0));
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "rle-decode",
    .name = "cpu/openmp",
    .idea =
        "Sum the lengths in shares, then give each thread an equal piece of the runs and bytes.",
    .work = "n + r",
    .depth = "(n + r)/p + p",
    .knobs = {RUNGS_KNOB_THREADS},
    .run = run,
};
RUNGS_REGISTER(rung)
