// A block for each segment, which it totals in rows as wide as itself.
//
// Work O(n + block * s) for s segments; depth O(the longest / block). It suits segments of
// thousands of elements, if there are enough to fill the card. A short one wastes still more
// threads than in a warp, and a long one still has only one SM: no fixed size of team suits every
// length.
#include "gpu/segments/rung.cuh"

namespace {

__global__ __launch_bounds__(1024) void reduce_by_blocks(rungs_segmented_args args) {
    const elem *in = static_cast<const elem *>(args.in);
    elem *out = static_cast<elem *>(args.out);
    for (uint64_t s = blockIdx.x; s < args.segments.count; s += gridDim.x) {
        const uint64_t begin = segment_start(args.segments, s),
                       end = segment_start(args.segments, s + 1);
        // Where order matters, each warp takes one part of the segment. Otherwise they take turns.
        const uint64_t part =
            ORDER_MATTERS ? round_up(ceil_div(end - begin, warp_count()), WARP) : WARP;
        const uint64_t first = begin + warp_index() * part,
                       stop = ORDER_MATTERS ? min_u64(first + part, end) : end;
        carry total = CarryOp::identity();
#pragma unroll 4
        for (uint64_t row = first; row < stop; row += ORDER_MATTERS ? WARP : blockDim.x) {
            const elem own = row + lane_index() < end ? in[row + lane_index()] : identity();
            total = combine_carries(total, widen(ORDER_MATTERS ? warp_reduce<ElemOp>(own) : own));
        }
        if (!ORDER_MATTERS)
            total = warp_reduce<CarryOp>(total);
        total = warp_reduce<CarryOp>(exchange_warp_totals<CarryOp>(total));
        if (threadIdx.x == 0)
            out[s] = begin < end ? narrow(total) : of_nothing();
        __syncthreads();
    }
}

rungs_status run(const rungs_call *call) {
    const rungs_segmented_args &args = arguments_of(call);
    const int block = rungs_knob_value(call, "block");
    reduce_by_blocks<<<blocks_for_segments(args.segments, block, block), block, 0, call->stream>>>(
        args);
    return launch_status();
}

const rungs_rung rung = {
    .problem = "segmented-reduce",
    .name = "gpu/block-per-segment",
    .variant = RUNGS_VARIANT,
    .idea = "Each block totals one segment, so that a long one gets more threads.",
    .work = "O(n + block * s)",
    .depth = "O(longest segment / block)",
    .flags = RUNGS_REPEATABLE,
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
