/* A sort to start from: 32 stable splits, by one bit each, lowest first. In a split, each thread
 * counts the zeros in a chunk, one thread scans the counts, and each thread moves its own keys.
 * Neighbouring threads read far apart, so it is slow.
 *
 * Pointers are in device memory. Outputs and scratch arrive full of junk, and any length may be 0.
 * Launch on call->stream, and do not wait for it. */
#include "suites/sort/arguments.h"

constexpr int THREADS = 2048;

struct Columns {
    uint32_t *keys, *values; /* `values` is null for keys alone */
};

/* Where a thread's chunk starts; it ends where the next one's does. */
__device__ uint64_t chunk_start(uint64_t n, int thread) {
    return n * thread / THREADS;
}

__global__ void count_zeros(const uint32_t *keys, uint64_t n, int bit, uint64_t *zeros) {
    int thread = blockIdx.x * blockDim.x + threadIdx.x;
    uint64_t own = 0;
    for (uint64_t i = chunk_start(n, thread); i < chunk_start(n, thread + 1); i++)
        own += !(keys[i] >> bit & 1);
    zeros[thread] = own;
}

/* The total goes after the last thread's count. */
__global__ void scan_counts(uint64_t *zeros) {
    uint64_t total = 0;
    for (int i = 0; i < THREADS; i++) {
        uint64_t own = zeros[i];
        zeros[i] = total;
        total += own;
    }
    zeros[THREADS] = total;
}

__global__ void move_keys(Columns from, Columns to, uint64_t n, int bit, const uint64_t *zeros) {
    int thread = blockIdx.x * blockDim.x + threadIdx.x;
    uint64_t next_zero = zeros[thread];
    uint64_t next_one = zeros[THREADS] + chunk_start(n, thread) - next_zero;
    for (uint64_t i = chunk_start(n, thread); i < chunk_start(n, thread + 1); i++) {
        uint64_t place = from.keys[i] >> bit & 1 ? next_one++ : next_zero++;
        to.keys[place] = from.keys[i];
        if (from.values)
            to.values[place] = from.values[i];
    }
}

/* The counts, and a spare copy of the data. Scratch may start at any address, so there is room to
 * round it up. */
static size_t scratch_bytes(const rungs_call *call) {
    return (THREADS + 2 + RUNGS_ARGUMENTS(rungs_sort_args, call)->n) * sizeof(uint64_t);
}

static rungs_status run(const rungs_call *call) {
    const rungs_sort_args *args = RUNGS_ARGUMENTS(rungs_sort_args, call);
    uint64_t *zeros = (uint64_t *)((char *)call->scratch + -(uintptr_t)call->scratch % 8);
    uint32_t *room = (uint32_t *)(zeros + THREADS + 1);
    Columns from = {(uint32_t *)args->keys, (uint32_t *)args->values};
    Columns out = {(uint32_t *)args->sorted, args->sorted_values};
    Columns spare = {room, args->pairs ? room + args->n : nullptr};
    int block = rungs_knob_value(call, "block"), grid = THREADS / block;
    for (int bit = 0; bit < 32; bit++) {
        Columns to = bit % 2 ? out : spare;
        count_zeros<<<grid, block, 0, call->stream>>>(from.keys, args->n, bit, zeros);
        scan_counts<<<1, 1, 0, call->stream>>>(zeros);
        move_keys<<<grid, block, 0, call->stream>>>(from, to, args->n, bit, zeros);
        from = to;
    }
    return cudaGetLastError() == cudaSuccess ? RUNGS_OK : RUNGS_DEVICE_ERROR;
}

static const rungs_rung rung = {
    .problem = "sort",
    .name = "gpu/starter",
    .variant = "u32",
    .idea = "Splits the keys by each bit in turn, with a chunk for each thread.",
    .work = "64n",
    .depth = "32 (2n / THREADS + THREADS)",
    .knobs = {RUNGS_KNOB_BLOCK(128)},
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)
