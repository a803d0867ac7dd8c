// The library's selection: compaction's pipeline (gpu/passes/pipeline.cuh), in which a mask travels
// beside the elements.
//
// Work O(n), in one launch and one trip through memory, which is what limits it.
#include "core/element.h"
#include "rungs_cuda.h"
#include "suites/select/arguments.h"

namespace {

size_t scratch_bytes(const rungs_call *call) {
    return rungs_cuda_select_scratch(RUNGS_ARGUMENTS(rungs_select_args, call)->n);
}

rungs_status run(const rungs_call *call) {
    const rungs_select_args &args = *RUNGS_ARGUMENTS(rungs_select_args, call);
    if (args.indices)
        return TYPED(rungs_cuda_select_indices)(args.in, static_cast<uint64_t *>(args.out), args.n,
                                                args.filter, args.kept, call->scratch,
                                                call->scratch_bytes, call->stream);
    return TYPED(rungs_cuda_select)(args.in, args.out, args.n, args.filter, args.kept,
                                    call->scratch, call->scratch_bytes, call->stream);
}

const rungs_rung rung = {
    .problem = "select",
    .name = "gpu/tuned",
    .variant = RUNGS_VARIANT,
    .idea = "Compaction's pipeline, with the mask loaded beside the elements.",
    .work = "O(n)",
    .depth = "O(n / SMs)",
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
