/* A reduction to start from: each thread totals a chunk, and one thread totals those. Neighbouring
 * threads read far apart, so it is slow.
 *
 * Pointers are in device memory. Outputs and scratch arrive full of junk, and any length may be 0.
 * Launch on call->stream, and do not wait for it. */

/* Gives `elem`, identity() and combine(earlier, later). The file is built for u32 sums, and again
 * for `affine`, which shows up swapped operands. */
#define RUNGS_GENERIC
#include "rungs_plugin.h"

constexpr int THREADS = 8192;

__global__ void total_chunks(const elem *in, uint64_t n, elem *totals) {
    int thread = blockIdx.x * blockDim.x + threadIdx.x, threads = gridDim.x * blockDim.x;
    uint64_t start = n * thread / threads, end = n * (thread + 1) / threads;
    elem total = identity();
    for (uint64_t i = start; i < end; i++)
        total = combine(total, in[i]);
    totals[thread] = total;
}

static size_t scratch_bytes(const rungs_call *) {
    return THREADS * sizeof(elem);
}

static rungs_status run(const rungs_call *call) {
    const rungs_reduce_args args = call->reduce;
    elem *totals = (elem *)call->scratch;
    int block = rungs_knob_value(call, "block"), grid = THREADS / block;
    total_chunks<<<grid, block, 0, call->stream>>>((const elem *)args.in, args.n, totals);
    total_chunks<<<1, 1, 0, call->stream>>>(totals, THREADS, (elem *)args.out);
    return cudaGetLastError() == cudaSuccess ? RUNGS_OK : RUNGS_DEVICE_ERROR;
}

static const rungs_rung rung = {
    .problem = "reduce",
    .name = "gpu/starter",
    .variant = RUNGS_VARIANT,
    .idea = "Each thread totals a chunk, and one thread totals those.",
    .work = "n",
    .depth = "n / THREADS + THREADS",
    .knobs = {RUNGS_KNOB_BLOCK(128)},
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)
