// A warp for each segment, which it totals in rows of 32.
//
// Work O(n + 32 s) for s segments; depth O(the longest / 32). Now neighbouring lanes read
// neighbouring elements, and have the same amount to do. But a short segment leaves most of them
// idle, and one that is very long still keeps the whole card waiting for one warp.
#include "gpu/segments/rung.cuh"

namespace {

__global__ __launch_bounds__(1024) void reduce_by_warps(rungs_segmented_args args) {
    const elem *in = static_cast<const elem *>(args.in);
    elem *out = static_cast<elem *>(args.out);
    for (uint64_t s = thread_index() / WARP; s < args.segments.count; s += thread_count() / WARP) {
        const uint64_t begin = segment_start(args.segments, s),
                       end = segment_start(args.segments, s + 1);
        // Where order does not matter, each lane keeps a total, and the lanes meet only once.
        carry total = CarryOp::identity();
#pragma unroll 4
        for (uint64_t row = begin; row < end; row += WARP) {
            const elem own = row + lane_index() < end ? in[row + lane_index()] : identity();
            total = combine_carries(total, widen(ORDER_MATTERS ? warp_reduce<ElemOp>(own) : own));
        }
        if (!ORDER_MATTERS)
            total = warp_reduce<CarryOp>(total);
        if (lane_index() == 0)
            out[s] = begin < end ? narrow(total) : of_nothing();
    }
}

rungs_status run(const rungs_call *call) {
    const rungs_segmented_args &args = arguments_of(call);
    const int block = rungs_knob_value(call, "block");
    reduce_by_warps<<<blocks_for_segments(args.segments, WARP, block), block, 0, call->stream>>>(
        args);
    return launch_status();
}

const rungs_rung rung = {
    .problem = "segmented-reduce",
    .name = "gpu/warp-per-segment",
    .variant = RUNGS_VARIANT,
    .idea = "Each warp totals one segment, its lanes reading side by side.",
    .work = "O(n + 32 s)",
    .depth = "O(longest segment / 32)",
    .flags = RUNGS_REPEATABLE,
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .refuses = refuses_long_segments<22>,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
