// A warp for each segment, which it scans in rows of 32.
//
// Work O(n + 32 s) for s segments; depth O(the longest / 32). Now neighbouring lanes read
// neighbouring elements, and have the same amount to do. But a short segment leaves most of them
// idle, and one that is very long still keeps the whole card waiting for one warp.
#include "gpu/segments/rung.cuh"

namespace {

__global__ __launch_bounds__(1024) void scan_by_warps(rungs_segmented_args args) {
    const elem *in = static_cast<const elem *>(args.in);
    elem *out = static_cast<elem *>(args.out);
    for (uint64_t s = thread_index() / WARP; s < args.segments.count; s += thread_count() / WARP) {
        const uint64_t begin = segment_start(args.segments, s),
                       end = segment_start(args.segments, s + 1);
        carry earlier_rows = CarryOp::identity();
        for (uint64_t row = begin; row < end; row += WARP) {
            const uint64_t i = row + lane_index();
            const elem own = i < end ? in[i] : identity();
            const Scanned<elem> in_row = warp_scan<ElemOp>(own);
            const elem before = combine(narrow(earlier_rows), in_row.before);
            if (i < end)
                out[i] = args.kind == RUNGS_INCLUSIVE ? combine(before, own)
                         : i > begin                  ? before
                                                      : of_nothing();
            earlier_rows = combine_carries(earlier_rows, widen(in_row.total));
        }
    }
}

rungs_status run(const rungs_call *call) {
    const rungs_segmented_args &args = arguments_of(call);
    const int block = rungs_knob_value(call, "block");
    scan_by_warps<<<blocks_for_segments(args.segments, WARP, block), block, 0, call->stream>>>(
        args);
    return launch_status();
}

const rungs_rung rung = {
    .problem = "segmented-scan",
    .name = "gpu/warp-per-segment",
    .variant = RUNGS_VARIANT,
    .idea = "Each warp scans one segment, its lanes reading side by side.",
    .work = "O(n + 32 s)",
    .depth = "O(longest segment / 32)",
    .flags = RUNGS_REPEATABLE,
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .refuses = refuses_long_segments<22>,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
