// A block for each tile of the output. It searches global memory once, for the tile's first run,
// and stages the runs from there on in shared memory, where each byte's own search is short. The
// scan that finds the runs' ends is in shared memory too (gpu/scan/shared.cu).
//
// Work O(n log block), depth O(log runs). Each byte is still searched for and stored on its own.
#include "gpu/rle-decode/ends.cuh"
#include "gpu/rle-decode/shared.cuh"

namespace {

using Ends = ScannedEnds<shared_scan_sum_u64>;

constexpr int BYTES_PER_THREAD = 64;

// The run that a position lies in: the first whose end is past it. Empty runs are never that.
template <class Index, class End>
__device__ Index run_holding(End position, const End *ends, Index count) {
    Index low = 0, high = count;
    while (low < high) {
        Index middle = low + (high - low) / 2;
        if (ends[middle] <= position)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

__global__ void expand_tiles(rungs_rle_decode_args args, const uint64_t *ends) {
    __shared__ uint32_t staged_ends[1024]; // counted from the tile's start
    __shared__ uint8_t staged_values[1024];
    const uint64_t total = verdict_of(args).length_to_write();
    const uint64_t first = min_u64(total, uint64_t{blockIdx.x} * blockDim.x * BYTES_PER_THREAD);
    const uint32_t size = min_u64(total - first, blockDim.x * BYTES_PER_THREAD);

    // A run for each thread at a time, since empty runs put no limit on how many a tile has.
    uint64_t run = run_holding(first, ends, args.runs) + threadIdx.x;
    for (uint32_t done = 0; done < size; run += blockDim.x) {
        staged_ends[threadIdx.x] = run < args.runs ? min_u64(ends[run] - first, size) : size;
        staged_values[threadIdx.x] = run < args.runs ? args.values[run] : 0;
        __syncthreads();

        const uint32_t covered = staged_ends[blockDim.x - 1];
        for (uint32_t i = done + threadIdx.x; i < covered; i += blockDim.x)
            args.out[first + i] = staged_values[run_holding(i, staged_ends, blockDim.x)];
        done = covered;
        __syncthreads();
    }
}

rungs_status run(const rungs_call *call) {
    Scratch scratch(call->scratch);
    return expand_in_tiles(call, Ends(scratch, call).find());
}

const rungs_rung rung = {
    .problem = "rle-decode",
    .name = "gpu/shared",
    .idea = "Each block stages its output tile's runs in shared memory, and searches there.",
    .work = "O(n log block)",
    .depth = "O(log runs)",
    .knobs = {RUNGS_KNOB_BLOCK(128)},
    .scratch_bytes = Ends::scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace

rungs_status expand_in_tiles(const rungs_call *call, const uint64_t *ends) {
    const rungs_rle_decode_args &args = call->rle_decode;
    const int block = rungs_knob_value(call, "block");
    expand_tiles<<<blocks_for(args.capacity, block * BYTES_PER_THREAD), block, 0, call->stream>>>(
        args, ends);
    return launch_status();
}
