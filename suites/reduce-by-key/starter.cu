/* A reduction by key to start from: each thread counts the runs that start in its chunk, one thread
 * scans the counts, and each thread sums its own runs. One long run is one thread's, so it is slow.
 *
 * Pointers are in device memory. Outputs and scratch arrive full of junk, and any length may be 0.
 * Launch on call->stream, and do not wait for it. */
#include "suites/reduce-by-key/arguments.h"

constexpr int THREADS = 8192;

/* Where a thread's chunk starts; it ends where the next one's does. */
__device__ uint64_t chunk_start(uint64_t n, int thread) {
    return n * thread / THREADS;
}

__device__ uint64_t key_at(rungs_keys keys, uint64_t i) {
    return keys.size == 4 ? ((const uint32_t *)keys.in)[i] : ((const uint64_t *)keys.in)[i];
}

__device__ bool starts_run(rungs_keys keys, uint64_t i) {
    return i == 0 || key_at(keys, i - 1) != key_at(keys, i);
}

__global__ void count_runs(rungs_reduce_by_key_args args, uint64_t *offsets) {
    int thread = blockIdx.x * blockDim.x + threadIdx.x;
    uint64_t runs = 0;
    for (uint64_t i = chunk_start(args.n, thread); i < chunk_start(args.n, thread + 1); i++)
        runs += starts_run(args.keys, i);
    offsets[thread] = runs;
}

__global__ void scan_counts(rungs_reduce_by_key_args args, uint64_t *offsets) {
    uint64_t total = 0;
    for (int i = 0; i < THREADS; i++) {
        uint64_t own = offsets[i];
        offsets[i] = total;
        total += own;
    }
    *args.runs = total;
}

__global__ void sum_runs(rungs_reduce_by_key_args args, const uint64_t *offsets) {
    int thread = blockIdx.x * blockDim.x + threadIdx.x;
    uint64_t run = offsets[thread];
    for (uint64_t i = chunk_start(args.n, thread); i < chunk_start(args.n, thread + 1); i++) {
        if (!starts_run(args.keys, i))
            continue;
        uint64_t key = key_at(args.keys, i);
        uint32_t sum = 0;
        for (uint64_t k = i; k < args.n && key_at(args.keys, k) == key; k++)
            sum += ((const uint32_t *)args.in)[k];
        if (args.keys.size == 4)
            ((uint32_t *)args.keys.out)[run] = (uint32_t)key;
        else
            ((uint64_t *)args.keys.out)[run] = key;
        ((uint32_t *)args.out)[run++] = sum;
    }
}

/* Scratch may start at any address, so there is room to round it up. */
static size_t scratch_bytes(const rungs_call *) {
    return (THREADS + 1) * sizeof(uint64_t);
}

static rungs_status run(const rungs_call *call) {
    const rungs_reduce_by_key_args &args = *RUNGS_ARGUMENTS(rungs_reduce_by_key_args, call);
    uint64_t *offsets = (uint64_t *)(((uintptr_t)call->scratch + 7) / 8 * 8);
    int block = rungs_knob_value(call, "block"), grid = THREADS / block;
    count_runs<<<grid, block, 0, call->stream>>>(args, offsets);
    scan_counts<<<1, 1, 0, call->stream>>>(args, offsets);
    sum_runs<<<grid, block, 0, call->stream>>>(args, offsets);
    return cudaGetLastError() == cudaSuccess ? RUNGS_OK : RUNGS_DEVICE_ERROR;
}

static const rungs_rung rung = {
    .problem = "reduce-by-key",
    .name = "gpu/starter",
    .variant = "sum_u32",
    .idea = "Each thread sums the runs that start in its chunk.",
    .work = "3n",
    .depth = "n / THREADS + THREADS + the longest run",
    .knobs = {RUNGS_KNOB_BLOCK(128)},
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)
