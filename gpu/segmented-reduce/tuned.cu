// The library's segmented reduction: the idea of gpu/merge-path, with one search for each resident
// warp, and one launch (gpu/segments/one_launch.cuh).
//
// Work O(n + s) for s segments, in one trip through memory, which is what limits it.
#include "gpu/segments/rung.cuh"
#include "rungs_cuda.h"

namespace {

size_t library_bytes(const rungs_call *call) {
    return rungs_cuda_segmented_reduce_scratch(arguments_of(call).n);
}

// The status word goes first.
size_t scratch_bytes(const rungs_call *call) {
    return Scratch::bytes_for<uint32_t>(1) + library_bytes(call);
}

rungs_status run(const rungs_call *call) {
    const rungs_segmented_args &args = arguments_of(call);
    Scratch scratch(call->scratch);
    uint32_t *const status = scratch.take<uint32_t>(1);
    return TYPED(rungs_cuda_segmented_reduce)(
        static_cast<const elem *>(args.in), static_cast<elem *>(args.out), args.n, args.segments,
        status, scratch.take<char>(0), library_bytes(call), call->stream);
}

const rungs_rung rung = {
    .problem = "segmented-reduce",
    .name = "gpu/tuned",
    .variant = RUNGS_VARIANT,
    .idea = "Each resident warp searches once, and then streams its share of the merge path.",
    .work = "O(n + s)",
    .depth = "O((n + s) / SMs)",
    .flags = RUNGS_REPEATABLE,
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
