// Helper warps decode lines into shared memory, and the summing warps read plain words there, as if
// the data had never been compressed. While they sum one batch, the helpers fill the other.
//
// This is a software analogue of a hardware proposal (Vijaykumar et al., ISCA 2015), in which the
// SM itself starts such warps when a compressed line arrives, and runs them in idle cycles. Here
// they are ordinary warps, which take up places on the SM and meet the others at a barrier.
//
// Work O(n). It has gpu/inline's latency, and every line also crosses shared memory twice.
#include "gpu/bdi-sum/total.cuh"

namespace {

constexpr int SUMMING_WARPS = 2;

template <int SIZE>
__device__ void decode_group(const Packed &packed, uint64_t group, ParkedLines lines) {
    uint32_t line[SIZE] = {};
    if (group < packed.groups)
        decode_own_line(packed, group, line);
    lines.put_own(line);
}

__device__ uint32_t sum_batch(ParkedLines lines, int vectors) {
    uint32_t sum = 0;
    for (int i = threadIdx.x; i < vectors; i += SUMMING_WARPS * WARP) {
        const uint4 words = lines[i];
        sum += words.x + words.y + words.z + words.w;
    }
    return sum;
}

template <int SIZE>
__global__ __launch_bounds__(512) void sum_lines(Packed packed, uint32_t *total) {
    constexpr int GROUP_VECTORS = FRAME_GROUP_LINES * SIZE / 4;
    const int helpers = warp_count() - SUMMING_WARPS, helper = warp_index() - SUMMING_WARPS;
    const int batch_vectors = helpers * GROUP_VECTORS;
    uint32_t sum = 0, turn = 0;
    for (uint64_t first = blockIdx.x * helpers; first < packed.groups;
         first += gridDim.x * helpers) {
        uint4 *batch = shared_memory<uint4>() + turn++ % 2 * batch_vectors;
        if (helper >= 0)
            decode_group<SIZE>(packed, first + helper, {batch + helper * GROUP_VECTORS});
        __syncthreads();
        if (helper < 0)
            sum += sum_batch({batch}, batch_vectors);
    }
    add_to_total(total, sum);
}

rungs_status run(const rungs_call *call) {
    const rungs_bdi_sum_args &args = call->bdi_sum;
    const int helpers = rungs_knob_value(call, "helpers"),
              threads = (SUMMING_WARPS + helpers) * WARP;
    const size_t bytes = size_t{2} * helpers * FRAME_GROUP_LINES * args.line;
    const Packed packed = open_for_sum(args, call->stream);
    const unsigned blocks =
        std::min(blocks_for(packed.groups, helpers), 4 * resident_blocks(threads, bytes));
    return status_of(launch(FOR_LINE(sum_lines, args.line), {blocks, threads, bytes, call->stream},
                            packed, args.sum));
}

const rungs_rung rung = {
    .problem = "bdi-sum",
    .name = "gpu/assist-warps",
    .idea = "Helper warps decode into shared memory, for other warps to sum.",
    .work = "O(n)",
    .depth = "O(n / threads)",
    .knobs = {{"helpers", "decoding warps for every two that sum", "1,2,4,6,8", "6"}},
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
