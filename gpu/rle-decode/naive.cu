// A thread for each run, which writes the run's bytes one after another.
//
// Work O(n); the depth is the longest run. One long run leaves a single thread working while the
// card waits, and neighbouring threads write far apart.
#include "gpu/rle-decode/ends.cuh"

namespace {

using Ends = ScannedEnds<work_efficient_scan_sum_u64>;

__global__ void write_runs(rungs_rle_decode_args args, const uint64_t *ends) {
    uint64_t run = thread_index();
    if (run >= args.runs || !verdict_of(args).length_to_write())
        return;
    const uint8_t value = args.values[run];
    for (uint64_t end = ends[run], i = end - args.lengths[run]; i < end; i++)
        args.out[i] = value;
}

const char *refuses(const rungs_call *call) {
    const rungs_rle_decode_args &args = call->rle_decode;
    return args.runs && args.capacity / args.runs > 1 << 26
               ? "with runs this long, one thread would write for seconds"
               : nullptr;
}

rungs_status run(const rungs_call *call) {
    const rungs_rle_decode_args &args = call->rle_decode;
    const int block = rungs_knob_value(call, "block");
    Scratch scratch(call->scratch);
    const uint64_t *ends = Ends(scratch, call).find();
    write_runs<<<blocks_for(args.runs, block), block, 0, call->stream>>>(args, ends);
    return launch_status();
}

const rungs_rung rung = {
    .problem = "rle-decode",
    .name = "gpu/naive",
    .idea = "Scan the lengths, then give each run to one thread.",
    .work = "O(n)",
    .depth = "O(longest run)",
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .refuses = refuses,
    .scratch_bytes = Ends::scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
