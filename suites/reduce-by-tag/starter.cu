/* A reduction by tag to start from: every value whose tag is below `bins` is an atomic addition in
 * global memory. Threads that meet at a tag wait for each other, so it is slow.
 *
 * Pointers are in device memory. Outputs and scratch arrive full of junk, and any length may be 0.
 * Launch on call->stream, and do not wait for it. */
#include "rungs_plugin.h"

constexpr int THREADS = 1 << 17;

__global__ void add_values(rungs_reduce_by_tag_args args) {
    unsigned long long *sums = (unsigned long long *)args.sums;
    for (uint64_t i = blockIdx.x * blockDim.x + threadIdx.x; i < args.n; i += THREADS)
        if (args.tags[i] < args.bins)
            atomicAdd(&sums[args.tags[i]], (unsigned long long)args.values[i]);
}

static rungs_status run(const rungs_call *call) {
    const rungs_reduce_by_tag_args args = call->reduce_by_tag;
    int block = rungs_knob_value(call, "block"), grid = THREADS / block;
    cudaMemsetAsync(args.sums, 0, args.bins * sizeof *args.sums, call->stream);
    add_values<<<grid, block, 0, call->stream>>>(args);
    return cudaGetLastError() == cudaSuccess ? RUNGS_OK : RUNGS_DEVICE_ERROR;
}

static const rungs_rung rung = {
    .problem = "reduce-by-tag",
    .name = "gpu/starter",
    .idea = "Every value is an atomic addition in global memory.",
    .work = "n",
    .depth = "the commonest tag",
    .knobs = {RUNGS_KNOB_BLOCK(128)},
    .run = run,
};
RUNGS_REGISTER(rung)
