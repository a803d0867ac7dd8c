// The library's segmented scan: see library.cu.
//
// Work O(n + s) for s segments. A long input makes one trip through memory, which is what limits
// it.
#include "gpu/segments/rung.cuh"
#include "rungs_cuda.h"

namespace {

size_t library_bytes(const rungs_call *call) {
    return rungs_cuda_segmented_scan_scratch(arguments_of(call).n, sizeof(elem));
}

// The status word goes first.
size_t scratch_bytes(const rungs_call *call) {
    return Scratch::bytes_for<uint32_t>(1) + library_bytes(call);
}

rungs_status run(const rungs_call *call) {
    const rungs_segmented_args &args = arguments_of(call);
    Scratch scratch(call->scratch);
    uint32_t *const status = scratch.take<uint32_t>(1);
    return TYPED(rungs_cuda_segmented_scan)(
        static_cast<const elem *>(args.in), static_cast<elem *>(args.out), args.n, args.segments,
        args.kind, status, scratch.take<char>(0), library_bytes(call), call->stream);
}

const rungs_rung rung = {
    .problem = "segmented-scan",
    .name = "gpu/tuned",
    .variant = RUNGS_VARIANT,
    .idea = "The offsets become a bit for each element, and the scan's pipeline restarts at each.",
    .work = "O(n + s)",
    .depth = "O((n + s) / SMs)",
    .flags = RUNGS_IN_PLACE | RUNGS_REPEATABLE,
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
