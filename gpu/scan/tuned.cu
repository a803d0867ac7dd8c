// The library's scan: the idea of gpu/look-back, in a pipeline that never lets memory go idle
// (gpu/passes/pipeline.cuh).
//
// Work O(n), in one launch and one trip through memory, which is what limits it.
#include "core/operator.h"
#include "rungs_cuda.h"
#include "rungs_plugin.h"

namespace {

size_t scratch_bytes(const rungs_call *call) {
    return rungs_cuda_scan_scratch(call->scan.n);
}

rungs_status run(const rungs_call *call) {
    const rungs_scan_args &scan = call->scan;
    return TYPED(rungs_cuda_scan)(static_cast<const elem *>(scan.in), static_cast<elem *>(scan.out),
                                  scan.n, scan.kind, call->scratch, call->scratch_bytes,
                                  call->stream);
}

const rungs_rung rung = {
    .problem = "scan",
    .name = "gpu/tuned",
    .variant = RUNGS_VARIANT,
    .idea = "Resident blocks load, reduce and finish three tiles at once, so memory is never idle.",
    .work = "O(n)",
    .depth = "O(n / SMs)",
    .flags = RUNGS_IN_PLACE | RUNGS_REPEATABLE,
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
