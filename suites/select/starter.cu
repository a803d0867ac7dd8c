/* A selection to start from: each thread counts the elements of a chunk that pass the filter, one
 * thread scans the counts, and each thread copies its own. Neighbours read far apart, so it is
 * slow.
 *
 * Pointers are in device memory. Outputs and scratch arrive full of junk, and any length may be 0.
 * Launch on call->stream, and do not wait for it. */
#include "suites/select/arguments.h"

constexpr int THREADS = 8192;

/* Where a thread's chunk starts; it ends where the next one's does. */
__device__ uint64_t chunk_start(uint64_t n, int thread) {
    return n * thread / THREADS;
}

#define IS_BETWEEN(x, lo, hi, closed) ((x) >= (lo) && ((closed) ? (x) <= (hi) : (x) < (hi)))

__device__ bool passes(const rungs_select_args *args, uint64_t i) {
    const rungs_filter filter = args->filter;
    if (filter.by == RUNGS_BY_BYTES)
        return filter.mask[i] != 0;
    if (filter.by == RUNGS_BY_BITS)
        return filter.mask[i / 8] >> i % 8 & 1;
    /* The variant u32 serves every type of that width. */
    if (filter.by == RUNGS_BY_UNSIGNED_RANGE)
        return IS_BETWEEN(((const uint32_t *)args->in)[i], filter.lo.u, filter.hi.u, filter.closed);
    if (filter.by == RUNGS_BY_SIGNED_RANGE)
        return IS_BETWEEN(((const int32_t *)args->in)[i], filter.lo.i, filter.hi.i, filter.closed);
    return IS_BETWEEN(((const float *)args->in)[i], filter.lo.f, filter.hi.f, filter.closed);
}

__global__ void count_kept(rungs_select_args args, uint64_t *offsets) {
    int thread = blockIdx.x * blockDim.x + threadIdx.x;
    uint64_t kept = 0;
    for (uint64_t i = chunk_start(args.n, thread); i < chunk_start(args.n, thread + 1); i++)
        kept += passes(&args, i);
    offsets[thread] = kept;
}

__global__ void scan_counts(rungs_select_args args, uint64_t *offsets) {
    uint64_t total = 0;
    for (int i = 0; i < THREADS; i++) {
        uint64_t own = offsets[i];
        offsets[i] = total;
        total += own;
    }
    *args.kept = total;
}

__global__ void copy_kept(rungs_select_args args, const uint64_t *offsets) {
    int thread = blockIdx.x * blockDim.x + threadIdx.x;
    uint64_t at = offsets[thread];
    for (uint64_t i = chunk_start(args.n, thread); i < chunk_start(args.n, thread + 1); i++) {
        if (!passes(&args, i))
            continue;
        if (args.indices)
            ((uint64_t *)args.out)[at++] = i;
        else
            ((uint32_t *)args.out)[at++] = ((const uint32_t *)args.in)[i];
    }
}

/* Scratch may start at any address, so there is room to round it up. */
static size_t scratch_bytes(const rungs_call *) {
    return (THREADS + 1) * sizeof(uint64_t);
}

static rungs_status run(const rungs_call *call) {
    const rungs_select_args &args = *RUNGS_ARGUMENTS(rungs_select_args, call);
    uint64_t *offsets = (uint64_t *)(((uintptr_t)call->scratch + 7) / 8 * 8);
    int block = rungs_knob_value(call, "block"), grid = THREADS / block;
    count_kept<<<grid, block, 0, call->stream>>>(args, offsets);
    scan_counts<<<1, 1, 0, call->stream>>>(args, offsets);
    copy_kept<<<grid, block, 0, call->stream>>>(args, offsets);
    return cudaGetLastError() == cudaSuccess ? RUNGS_OK : RUNGS_DEVICE_ERROR;
}

static const rungs_rung rung = {
    .problem = "select",
    .name = "gpu/starter",
    .variant = "u32",
    .idea = "Each thread filters a chunk, after those kept by the chunks before it.",
    .work = "2n",
    .depth = "2n / THREADS + THREADS",
    .knobs = {RUNGS_KNOB_BLOCK(128)},
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)
