// The library's encoder: the idea of gpu/look-back, in a pipeline that never lets memory go
// idle (gpu/passes/pipeline.cuh).
//
// Work O(n), in one launch and one trip through memory.
#include "suites/rle/elements.h"

namespace {

size_t scratch_bytes(const rungs_call *call) {
    return rungs_cuda_rle_encode_scratch(call->rle_encode.n);
}

rungs_status run(const rungs_call *call) {
    const rungs_rle_encode_args &args = call->rle_encode;
    return TYPED(rungs_cuda_rle_encode)(elements_in(args.in), args.n, elements_out(args.values),
                                        args.lengths, args.runs, call->scratch, call->scratch_bytes,
                                        call->stream);
}

const rungs_rung rung = {
    .problem = "rle-encode",
    .name = "gpu/tuned",
    .variant = RUNGS_VARIANT,
    .idea = "Resident blocks load, compare and write three tiles at once, so memory is never idle.",
    .work = "O(n)",
    .depth = "O(n / SMs)",
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
