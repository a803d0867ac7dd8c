// The naive histogram, adding each pair's value in place of 1: an atomic in global memory.
//
// Work O(n); the depth is the count of the commonest tag, because additions to one sum queue up.
#include "gpu/device/warp.cuh"
#include "rungs_plugin.h"

namespace {

__global__ void add_in_global_memory(rungs_reduce_by_tag_args args) {
    uint64_t i = thread_index();
    if (i < args.n && args.tags[i] < args.bins)
        atomic_add(args.sums + args.tags[i], args.values[i]);
}

rungs_status run(const rungs_call *call) {
    const rungs_reduce_by_tag_args &args = call->reduce_by_tag;
    const int block = rungs_knob_value(call, "block");
    cudaMemsetAsync(args.sums, 0, args.bins * sizeof *args.sums, call->stream);
    add_in_global_memory<<<blocks_for(args.n, block), block, 0, call->stream>>>(args);
    return launch_status();
}

const rungs_rung rung = {
    .problem = "reduce-by-tag",
    .name = "gpu/naive",
    .idea = "Every pair is an atomic addition to its tag's sum in global memory.",
    .work = "O(n)",
    .depth = "O(commonest tag)",
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
