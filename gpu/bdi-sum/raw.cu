// What compression has to beat: the tuned reduction of the uncompressed words.
//
// Work O(n). Memory limits it, and the arithmetic units are nearly idle.
#include "gpu/runtime/launch.cuh"
#include "rungs_cuda.h"
#include "suites/bdi-sum/raw.h"

namespace {

size_t scratch_bytes(const rungs_call *call) {
    return rungs_cuda_reduce_scratch(ceil_div(call->bdi_sum.n, 4));
}

rungs_status run(const rungs_call *call) {
    const rungs_bdi_sum_args &args = call->bdi_sum;
    cudaMemsetAsync(args.status, RUNGS_OK, sizeof *args.status, call->stream);
    return rungs_cuda_reduce_sum_u32(args.data, args.sum, ceil_div(args.n, 4), call->scratch,
                                     call->scratch_bytes, call->stream);
}

const rungs_rung rung = {
    .problem = "bdi-sum",
    .name = "gpu/raw",
    .idea = "Sum the uncompressed words.",
    .work = "O(n)",
    .depth = "O(n / threads)",
    .refuses = refuses_without_raw_data,
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
