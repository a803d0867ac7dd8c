// The library's reduction (library.cu): resident warps stream through the input 16 bytes a lane,
// and meet once, at the end of the only launch.
//
// Work O(n). It is limited by memory.
#include "core/operator.h"
#include "rungs_cuda.h"
#include "rungs_plugin.h"

namespace {

size_t scratch_bytes(const rungs_call *call) {
    return rungs_cuda_reduce_scratch(call->reduce.n);
}

rungs_status run(const rungs_call *call) {
    const rungs_reduce_args &args = call->reduce;
    return TYPED(rungs_cuda_reduce)(static_cast<const elem *>(args.in),
                                    static_cast<elem *>(args.out), args.n, call->scratch,
                                    call->scratch_bytes, call->stream);
}

const rungs_rung rung = {
    .problem = "reduce",
    .name = "gpu/tuned",
    .variant = RUNGS_VARIANT,
    .idea = "Resident warps stream the input with wide loads, and meet once, in a single launch.",
    .work = "O(n)",
    .depth = "O(n / threads)",
    .flags = RUNGS_REPEATABLE,
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
