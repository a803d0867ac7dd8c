/* A segmented reduction to start from: a thread for each segment. Neighbouring threads read far
 * apart, and a warp waits for its longest segment, so it is slow unless all are short.
 *
 * Pointers are in device memory. Outputs and scratch arrive full of junk, and any length may be 0,
 * as may a segment's. Launch on call->stream, and do not wait for it. */

/* Gives `elem`, identity() and combine(earlier, later). The file is built for u32 sums, and again
 * for `affine`, which shows up swapped operands. */
#define RUNGS_GENERIC
#include "suites/segments/arguments.h"

__global__ void reduce_segments(rungs_segmented_args args) {
    const elem *in = (const elem *)args.in;
    elem *out = (elem *)args.out;
    uint64_t s = (uint64_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (s >= args.segments.count)
        return;
    uint64_t end = segment_start(args.segments, s + 1);
    elem total = identity();
    for (uint64_t i = segment_start(args.segments, s); i < end; i++)
        total = combine(total, in[i]);
    out[s] = total;
}

static rungs_status run(const rungs_call *call) {
    const rungs_segmented_args args = *RUNGS_ARGUMENTS(rungs_segmented_args, call);
    int block = rungs_knob_value(call, "block");
    reduce_segments<<<args.segments.count / block + 1, block, 0, call->stream>>>(args);
    return cudaGetLastError() == cudaSuccess ? RUNGS_OK : RUNGS_DEVICE_ERROR;
}

static const rungs_rung rung = {
    .problem = "segmented-reduce",
    .name = "gpu/starter",
    .variant = RUNGS_VARIANT,
    .idea = "Each thread takes one segment.",
    .work = "n + s",
    .depth = "the longest segment",
    .knobs = {RUNGS_KNOB_BLOCK(128)},
    .run = run,
};
RUNGS_REGISTER(rung)
