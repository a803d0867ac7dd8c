/* A Mandelbrot picture to start from: each thread takes every THREADS-th pixel. There are too few
 * threads to fill a large card, so it is slow.
 *
 * Pointers are in device memory. Outputs and scratch arrive full of junk, and any length may be 0.
 * Launch on call->stream, and do not wait for it. */
#include "rungs_plugin.h"

constexpr int THREADS = 8192;

__device__ float coordinate(uint32_t index, uint32_t side, float width, float corner) {
    return (float)index / (float)side * width + corner;
}

/* The counts must match exactly, so keep these operations, their order, and every rounding. */
__device__ uint32_t steps_to_escape(float cx, float cy, uint32_t limit) {
    float x2 = 0, y2 = 0, w = 0;
    uint32_t steps = 0;
    for (; steps < limit && x2 + y2 <= 4; steps++) {
        float x = x2 - y2 + cx, y = w - (x2 + y2) + cy;
        x2 = x * x;
        y2 = y * y;
        w = (x + y) * (x + y);
    }
    return steps;
}

__global__ void draw(rungs_mandelbrot_args args) {
    uint64_t pixels = (uint64_t)args.side * args.side;
    for (uint64_t i = blockIdx.x * blockDim.x + threadIdx.x; i < pixels; i += THREADS) {
        float cx = coordinate(i % args.side, args.side, args.width, args.corner_x);
        float cy = coordinate(i / args.side, args.side, args.width, args.corner_y);
        args.counts[i] = steps_to_escape(cx, cy, args.limit);
    }
}

static rungs_status run(const rungs_call *call) {
    int block = rungs_knob_value(call, "block"), grid = THREADS / block;
    draw<<<grid, block, 0, call->stream>>>(call->mandelbrot);
    return cudaGetLastError() == cudaSuccess ? RUNGS_OK : RUNGS_DEVICE_ERROR;
}

static const rungs_rung rung = {
    .problem = "mandelbrot",
    .name = "gpu/starter",
    .idea = "Each thread iterates every 8,192nd pixel.",
    .work = "all the steps",
    .depth = "all the steps / THREADS",
    .knobs = {RUNGS_KNOB_BLOCK(128)},
    .run = run,
};
RUNGS_REGISTER(rung)
