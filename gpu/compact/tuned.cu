// The library's compaction: the idea of gpu/look-back, in a pipeline that never lets memory
// go idle (gpu/passes/pipeline.cuh).
//
// Work O(n), in one launch and one trip through memory, which is what limits it.
#include "core/element.h"
#include "rungs_cuda.h"
#include "rungs_plugin.h"

namespace {

size_t scratch_bytes(const rungs_call *call) {
    return rungs_cuda_compact_scratch(call->compact.n);
}

rungs_status run(const rungs_call *call) {
    const rungs_compact_args &args = call->compact;
    return TYPED(rungs_cuda_compact)(static_cast<const elem *>(args.in),
                                     static_cast<elem *>(args.out), args.n, args.kept,
                                     call->scratch, call->scratch_bytes, call->stream);
}

const rungs_rung rung = {
    .problem = "compact",
    .name = "gpu/tuned",
    .variant = RUNGS_VARIANT,
    .idea = "Resident blocks load, pack and store three tiles at once, so memory is never idle.",
    .work = "O(n)",
    .depth = "O(n / SMs)",
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
