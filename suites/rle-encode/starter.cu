/* A run-length encoder to start from: each thread counts the runs that start in its chunk, one
 * thread scans the counts, and each thread follows its own runs to their ends. A long run is left
 * to one thread, so it is slow.
 *
 * Pointers are in device memory. Outputs and scratch arrive full of junk, and any length may be 0.
 * Launch on call->stream, and do not wait for it. */
#include "rungs_plugin.h"

constexpr int THREADS = 8192;

/* Where a thread's chunk starts; it ends where the next one's does. */
__device__ uint64_t chunk_start(uint64_t n, int thread) {
    return n * thread / THREADS;
}

__device__ bool starts_run(const uint8_t *in, uint64_t i) {
    return i == 0 || in[i] != in[i - 1];
}

__global__ void count_runs(rungs_rle_encode_args args, uint64_t *offsets) {
    int thread = blockIdx.x * blockDim.x + threadIdx.x;
    uint64_t runs = 0;
    for (uint64_t i = chunk_start(args.n, thread); i < chunk_start(args.n, thread + 1); i++)
        runs += starts_run(args.in, i);
    offsets[thread] = runs;
}

__global__ void scan_counts(rungs_rle_encode_args args, uint64_t *offsets) {
    uint64_t total = 0;
    for (int i = 0; i < THREADS; i++) {
        uint64_t own = offsets[i];
        offsets[i] = total;
        total += own;
    }
    *args.runs = total;
}

__global__ void write_runs(rungs_rle_encode_args args, const uint64_t *offsets) {
    int thread = blockIdx.x * blockDim.x + threadIdx.x;
    uint64_t next = offsets[thread];
    for (uint64_t i = chunk_start(args.n, thread); i < chunk_start(args.n, thread + 1); i++) {
        if (!starts_run(args.in, i))
            continue;
        uint64_t end = i + 1;
        while (end < args.n && args.in[end] == args.in[i])
            end++;
        args.values[next] = args.in[i];
        args.lengths[next++] = (uint32_t)(end - i);
    }
}

static const char *refuses(const rungs_call *call) {
    return call->rle_encode.n > RUNGS_MAX_RUN ? "it does not split runs past 2^32-1" : nullptr;
}

/* Scratch may start at any address, so there is room to round it up. */
static size_t scratch_bytes(const rungs_call *) {
    return (THREADS + 1) * sizeof(uint64_t);
}

static rungs_status run(const rungs_call *call) {
    uint64_t *offsets = (uint64_t *)((char *)call->scratch + -(uintptr_t)call->scratch % 8);
    int block = rungs_knob_value(call, "block"), grid = THREADS / block;
    count_runs<<<grid, block, 0, call->stream>>>(call->rle_encode, offsets);
    scan_counts<<<1, 1, 0, call->stream>>>(call->rle_encode, offsets);
    write_runs<<<grid, block, 0, call->stream>>>(call->rle_encode, offsets);
    return cudaGetLastError() == cudaSuccess ? RUNGS_OK : RUNGS_DEVICE_ERROR;
}

static const rungs_rung rung = {
    .problem = "rle-encode",
    .name = "gpu/starter",
    .idea = "Each thread encodes the runs that start in its chunk.",
    .work = "3n",
    .depth = "2n / THREADS + THREADS",
    .knobs = {RUNGS_KNOB_BLOCK(128)},
    .refuses = refuses,
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)
