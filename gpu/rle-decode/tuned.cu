// The library's decoder. A pipelined pass finds where every 128th run starts; each warp then builds
// its own span of the output by a running XOR, with no search for each element (expand.cuh).
//
// Work O(n + runs). The lengths are read twice; beside bytes, the second time in a byte or less.
#include "suites/rle/elements.h"

namespace {

size_t scratch_bytes(const rungs_call *call) {
    return TYPED(rungs_cuda_rle_decode_scratch)(call->rle_decode.runs);
}

rungs_status run(const rungs_call *call) {
    const rungs_rle_decode_args &args = call->rle_decode;
    return TYPED(rungs_cuda_rle_decode)(
        elements_in(args.values), args.lengths, args.runs, elements_out(args.out), args.capacity,
        args.length, args.status, call->scratch, call->scratch_bytes, call->stream);
}

const rungs_rung rung = {
    .problem = "rle-decode",
    .name = "gpu/tuned",
    .variant = RUNGS_VARIANT,
    .idea = "Mark each run's start with its change of value; a running XOR is then the output.",
    .work = "O(n + runs)",
    .depth = "O(runs / SMs)",
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
