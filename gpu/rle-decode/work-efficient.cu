// A thread for each byte of output, which finds its run by binary search. The work is split by
// position, so it is even however long the runs are.
//
// Work O(n log runs), depth O(log runs). Every byte pays for a whole search in global memory.
#include "gpu/rle-decode/ends.cuh"

namespace {

using Ends = ScannedEnds<work_efficient_scan_sum_u64>;

// The run that a position lies in: the first whose end is past it. Empty runs are never that.
__device__ uint64_t run_holding(uint64_t position, const uint64_t *ends, uint64_t count) {
    uint64_t low = 0, high = count;
    while (low < high) {
        uint64_t middle = low + (high - low) / 2;
        if (ends[middle] <= position)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

__global__ void search_for_runs(rungs_rle_decode_args args, const uint64_t *ends) {
    uint64_t i = thread_index();
    if (i < verdict_of(args).length_to_write())
        args.out[i] = args.values[run_holding(i, ends, args.runs)];
}

rungs_status run(const rungs_call *call) {
    const rungs_rle_decode_args &args = call->rle_decode;
    const int block = rungs_knob_value(call, "block");
    Scratch scratch(call->scratch);
    const uint64_t *ends = Ends(scratch, call).find();
    search_for_runs<<<blocks_for(args.capacity, block), block, 0, call->stream>>>(args, ends);
    return launch_status();
}

const rungs_rung rung = {
    .problem = "rle-decode",
    .name = "gpu/work-efficient",
    .idea = "Scan the lengths, then let each output byte search for its run.",
    .work = "O(n log runs)",
    .depth = "O(log runs)",
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .scratch_bytes = Ends::scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
