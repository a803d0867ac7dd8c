// A thread for each segment, which it scans with a plain loop.
//
// Work O(n + s) for s segments; depth O(the longest). It suits segments of a few elements. With
// longer ones, neighbouring threads read far apart, and all 32 lanes of a warp wait for whichever
// has the most to do.
#include "gpu/segments/rung.cuh"

namespace {

__global__ void scan_by_threads(rungs_segmented_args args) {
    const elem *in = static_cast<const elem *>(args.in);
    elem *out = static_cast<elem *>(args.out);
    for (uint64_t s = thread_index(); s < args.segments.count; s += thread_count()) {
        const uint64_t begin = segment_start(args.segments, s),
                       end = segment_start(args.segments, s + 1);
        carry total = CarryOp::identity();
        for (uint64_t i = begin; i < end; i++) {
            const elem before = i > begin ? narrow(total) : of_nothing();
            total = combine_carries(total, widen(in[i]));
            out[i] = args.kind == RUNGS_EXCLUSIVE ? before : narrow(total);
        }
    }
}

rungs_status run(const rungs_call *call) {
    const rungs_segmented_args &args = arguments_of(call);
    const int block = rungs_knob_value(call, "block");
    scan_by_threads<<<blocks_for_segments(args.segments, 1, block), block, 0, call->stream>>>(args);
    return launch_status();
}

const rungs_rung rung = {
    .problem = "segmented-scan",
    .name = "gpu/thread-per-segment",
    .variant = RUNGS_VARIANT,
    .idea = "Each thread scans one segment, however long it is.",
    .work = "O(n + s)",
    .depth = "O(longest segment)",
    .flags = RUNGS_REPEATABLE,
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .refuses = refuses_long_segments<18>,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
