// A block for each segment, which it scans in rows as wide as itself.
//
// Work O(n + block * s) for s segments; depth O(the longest / block). It suits segments of
// thousands of elements, if there are enough to fill the card. A short one wastes still more
// threads than in a warp, and a long one still has only one SM: no fixed size of team suits every
// length.
#include "gpu/segments/rung.cuh"

namespace {

__global__ __launch_bounds__(1024) void scan_by_blocks(rungs_segmented_args args) {
    const elem *in = static_cast<const elem *>(args.in);
    elem *out = static_cast<elem *>(args.out);
    for (uint64_t s = blockIdx.x; s < args.segments.count; s += gridDim.x) {
        const uint64_t begin = segment_start(args.segments, s),
                       end = segment_start(args.segments, s + 1);
        carry earlier_rows = CarryOp::identity();
        for (uint64_t row = begin; row < end; row += blockDim.x) {
            const uint64_t i = row + threadIdx.x;
            const elem own = i < end ? in[i] : identity();
            const Scanned<elem> in_row = block_scan<ElemOp>(own);
            const elem before = combine(narrow(earlier_rows), in_row.before);
            if (i < end)
                out[i] = args.kind == RUNGS_INCLUSIVE ? combine(before, own)
                         : i > begin                  ? before
                                                      : of_nothing();
            earlier_rows = combine_carries(earlier_rows, widen(in_row.total));
            __syncthreads();
        }
    }
}

rungs_status run(const rungs_call *call) {
    const rungs_segmented_args &args = arguments_of(call);
    const int block = rungs_knob_value(call, "block");
    scan_by_blocks<<<blocks_for_segments(args.segments, block, block), block, 0, call->stream>>>(
        args);
    return launch_status();
}

const rungs_rung rung = {
    .problem = "segmented-scan",
    .name = "gpu/block-per-segment",
    .variant = RUNGS_VARIANT,
    .idea = "Each block scans one segment, so that a long one gets more threads.",
    .work = "O(n + block * s)",
    .depth = "O(longest segment / block)",
    .flags = RUNGS_REPEATABLE,
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
