/* A run-length decoder to start from: each thread adds up the lengths of a chunk of runs, one
 * thread scans the sums, and each thread fills in its own runs. A long run is left to one thread,
 * so it is slow. It reports the whole length even if that does not fit.
 *
 * Pointers are in device memory. Outputs and scratch arrive full of junk, and any length may be 0.
 * Launch on call->stream, and do not wait for it. */
#include "rungs_plugin.h"

constexpr int THREADS = 8192;

/* Where a thread's chunk starts; it ends where the next one's does. */
__device__ uint64_t chunk_start(uint64_t n, int thread) {
    return n * thread / THREADS;
}

__global__ void add_lengths(rungs_rle_decode_args args, uint64_t *offsets) {
    int thread = blockIdx.x * blockDim.x + threadIdx.x;
    uint64_t length = 0;
    for (uint64_t i = chunk_start(args.runs, thread); i < chunk_start(args.runs, thread + 1); i++)
        length += args.lengths[i];
    offsets[thread] = length;
}

__global__ void scan_counts(rungs_rle_decode_args args, uint64_t *offsets) {
    uint64_t total = 0;
    for (int i = 0; i < THREADS; i++) {
        uint64_t own = offsets[i];
        offsets[i] = total;
        total += own;
    }
    *args.length = total;
    *args.status = total <= args.capacity ? RUNGS_OK : RUNGS_OUTPUT_TOO_SMALL;
}

__global__ void fill_runs(rungs_rle_decode_args args, const uint64_t *offsets) {
    int thread = blockIdx.x * blockDim.x + threadIdx.x;
    uint64_t at = offsets[thread];
    for (uint64_t i = chunk_start(args.runs, thread); i < chunk_start(args.runs, thread + 1); i++) {
        uint8_t value = args.values[i];
        for (uint64_t end = at + args.lengths[i]; at < end && at < args.capacity; at++)
            args.out[at] = value;
    }
}

/* Scratch may start at any address, so there is room to round it up. */
static size_t scratch_bytes(const rungs_call *) {
    return (THREADS + 1) * sizeof(uint64_t);
}

static rungs_status run(const rungs_call *call) {
    uint64_t *offsets = (uint64_t *)((char *)call->scratch + -(uintptr_t)call->scratch % 8);
    int block = rungs_knob_value(call, "block"), grid = THREADS / block;
    add_lengths<<<grid, block, 0, call->stream>>>(call->rle_decode, offsets);
    scan_counts<<<1, 1, 0, call->stream>>>(call->rle_decode, offsets);
    fill_runs<<<grid, block, 0, call->stream>>>(call->rle_decode, offsets);
    return cudaGetLastError() == cudaSuccess ? RUNGS_OK : RUNGS_DEVICE_ERROR;
}

static const rungs_rung rung = {
    .problem = "rle-decode",
    .name = "gpu/starter",
    .idea = "Each thread decodes a chunk of runs, after the bytes of the chunks before it.",
    .work = "n + 2 runs",
    .depth = "the longest chunk + THREADS",
    .knobs = {RUNGS_KNOB_BLOCK(128)},
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)
