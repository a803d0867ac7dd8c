/* A compaction to start from: each thread counts the non-zero elements of a chunk, one thread scans
 * the counts, and each thread copies its own. Neighbouring threads read far apart, so it is slow.
 *
 * Pointers are in device memory. Outputs and scratch arrive full of junk, and any length may be 0.
 * Launch on call->stream, and do not wait for it. */
#include "rungs_plugin.h"

constexpr int THREADS = 8192;

/* Where a thread's chunk starts; it ends where the next one's does. */
__device__ uint64_t chunk_start(uint64_t n, int thread) {
    return n * thread / THREADS;
}

__global__ void count_kept(rungs_compact_args args, uint64_t *offsets) {
    int thread = blockIdx.x * blockDim.x + threadIdx.x;
    const uint32_t *in = (const uint32_t *)args.in;
    uint64_t kept = 0;
    for (uint64_t i = chunk_start(args.n, thread); i < chunk_start(args.n, thread + 1); i++)
        kept += in[i] != 0;
    offsets[thread] = kept;
}

__global__ void scan_counts(rungs_compact_args args, uint64_t *offsets) {
    uint64_t total = 0;
    for (int i = 0; i < THREADS; i++) {
        uint64_t own = offsets[i];
        offsets[i] = total;
        total += own;
    }
    *args.kept = total;
}

__global__ void copy_kept(rungs_compact_args args, const uint64_t *offsets) {
    int thread = blockIdx.x * blockDim.x + threadIdx.x;
    const uint32_t *in = (const uint32_t *)args.in;
    uint32_t *out = (uint32_t *)args.out + offsets[thread];
    for (uint64_t i = chunk_start(args.n, thread); i < chunk_start(args.n, thread + 1); i++)
        if (in[i] != 0)
            *out++ = in[i];
}

/* Scratch may start at any address, so there is room to round it up. */
static size_t scratch_bytes(const rungs_call *) {
    return (THREADS + 1) * sizeof(uint64_t);
}

static rungs_status run(const rungs_call *call) {
    uint64_t *offsets = (uint64_t *)((char *)call->scratch + -(uintptr_t)call->scratch % 8);
    int block = rungs_knob_value(call, "block"), grid = THREADS / block;
    count_kept<<<grid, block, 0, call->stream>>>(call->compact, offsets);
    scan_counts<<<1, 1, 0, call->stream>>>(call->compact, offsets);
    copy_kept<<<grid, block, 0, call->stream>>>(call->compact, offsets);
    return cudaGetLastError() == cudaSuccess ? RUNGS_OK : RUNGS_DEVICE_ERROR;
}

static const rungs_rung rung = {
    .problem = "compact",
    .name = "gpu/starter",
    .variant = "u32",
    .idea = "Each thread compacts a chunk, after those kept by the chunks before it.",
    .work = "2n",
    .depth = "2n / THREADS + THREADS",
    .knobs = {RUNGS_KNOB_BLOCK(128)},
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)
