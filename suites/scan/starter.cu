/* A scan to start from: each thread totals a chunk, one thread scans the totals, and each thread
 * scans its chunk again from there. Neighbouring threads read far apart, so it is slow.
 *
 * Pointers are in device memory. Outputs and scratch arrive full of junk, and any length may be 0.
 * Launch on call->stream, and do not wait for it. */

/* Gives `elem`, identity() and combine(earlier, later). The file is built for u32 sums, and again
 * for `affine`, which shows up swapped operands. */
#define RUNGS_GENERIC
#include "rungs_plugin.h"

constexpr int THREADS = 8192;

/* Where a thread's chunk starts; it ends where the next one's does. */
__device__ uint64_t chunk_start(uint64_t n, int thread) {
    return n * thread / THREADS;
}

__global__ void total_chunks(const elem *in, uint64_t n, elem *totals) {
    int thread = blockIdx.x * blockDim.x + threadIdx.x;
    elem total = identity();
    for (uint64_t i = chunk_start(n, thread); i < chunk_start(n, thread + 1); i++)
        total = combine(total, in[i]);
    totals[thread] = total;
}

__global__ void scan_totals(elem *totals) {
    elem before = identity();
    for (int i = 0; i < THREADS; i++) {
        elem own = totals[i];
        totals[i] = before;
        before = combine(before, own);
    }
}

__global__ void scan_chunks(const elem *in, elem *out, uint64_t n, const elem *totals,
                            bool inclusive) {
    int thread = blockIdx.x * blockDim.x + threadIdx.x;
    elem total = totals[thread];
    for (uint64_t i = chunk_start(n, thread); i < chunk_start(n, thread + 1); i++) {
        elem before = total;
        total = combine(total, in[i]);
        out[i] = inclusive ? total : before;
    }
}

static size_t scratch_bytes(const rungs_call *) {
    return THREADS * sizeof(elem);
}

static rungs_status run(const rungs_call *call) {
    const rungs_scan_args args = call->scan;
    const elem *in = (const elem *)args.in;
    elem *out = (elem *)args.out, *totals = (elem *)call->scratch;
    bool inclusive = args.kind == RUNGS_INCLUSIVE;
    int block = rungs_knob_value(call, "block"), grid = THREADS / block;
    total_chunks<<<grid, block, 0, call->stream>>>(in, args.n, totals);
    scan_totals<<<1, 1, 0, call->stream>>>(totals);
    scan_chunks<<<grid, block, 0, call->stream>>>(in, out, args.n, totals, inclusive);
    return cudaGetLastError() == cudaSuccess ? RUNGS_OK : RUNGS_DEVICE_ERROR;
}

static const rungs_rung rung = {
    .problem = "scan",
    .name = "gpu/starter",
    .variant = RUNGS_VARIANT,
    .idea = "Each thread scans a chunk, starting from the total of the chunks before it.",
    .work = "2n",
    .depth = "2n / THREADS + THREADS",
    .knobs = {RUNGS_KNOB_BLOCK(128)},
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)
