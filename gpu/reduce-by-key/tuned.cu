// The library's reduction by key: each warp scans its slice within the runs and packs their results
// (runs_pass.cuh), in a pipeline that never lets memory go idle (gpu/passes/pipeline.cuh).
//
// Work O(n) at any length of run, in one launch and one trip through memory, which limits it.
#include "core/operator.h"
#include "rungs_cuda.h"
#include "suites/reduce-by-key/arguments.h"

namespace {

size_t scratch_bytes(const rungs_call *call) {
    return rungs_cuda_reduce_by_key_scratch(RUNGS_ARGUMENTS(rungs_reduce_by_key_args, call)->n);
}

rungs_status run(const rungs_call *call) {
    const rungs_reduce_by_key_args &args = *RUNGS_ARGUMENTS(rungs_reduce_by_key_args, call);
    return TYPED(rungs_cuda_reduce_by_key)(args.keys, static_cast<const elem *>(args.in),
                                           static_cast<elem *>(args.out), args.n, args.runs,
                                           call->scratch, call->scratch_bytes, call->stream);
}

const rungs_rung rung = {
    .problem = "reduce-by-key",
    .name = "gpu/tuned",
    .variant = RUNGS_VARIANT,
    .idea = "Warps scan within the runs and pack their results, in compaction's pipeline.",
    .work = "O(n)",
    .depth = "O(n / SMs)",
    .flags = RUNGS_REPEATABLE,
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
