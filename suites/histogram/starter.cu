/* A histogram to start from: every byte in [lo, hi) is an atomic addition to its bin in global
 * memory. Threads that meet in a bin wait for each other, so it is slow.
 *
 * The bins divide lo to `top`, which is hi unless the range is closed.
 * Pointers are in device memory. Outputs and scratch arrive full of junk, and any length may be 0.
 * Launch on call->stream, and do not wait for it. */
#include "rungs_plugin.h"

constexpr int THREADS = 1 << 17;

__global__ void count_samples(rungs_histogram_args args) {
    const uint8_t *samples = (const uint8_t *)args.samples;
    unsigned long long *counts = (unsigned long long *)args.counts;
    int64_t bins = args.bins.bins, channels = args.bins.channels;
    int64_t lo = (int64_t)args.bins.lo, hi = (int64_t)args.bins.hi, top = (int64_t)args.top;
    for (uint64_t pixel = blockIdx.x * blockDim.x + threadIdx.x; pixel < args.pixels;
         pixel += THREADS)
        for (int64_t channel = 0; channel < channels; channel++) {
            int64_t sample = samples[pixel * channels + channel];
            int64_t bin = sample == top ? bins - 1 : (sample - lo) * bins / (top - lo);
            if (sample >= lo && sample < hi)
                atomicAdd(&counts[channel * bins + bin], 1ULL);
        }
}

static rungs_status run(const rungs_call *call) {
    const rungs_histogram_args args = call->histogram;
    size_t counters = (size_t)args.bins.channels * args.bins.bins;
    int block = rungs_knob_value(call, "block"), grid = THREADS / block;
    cudaMemsetAsync(args.counts, 0, counters * sizeof *args.counts, call->stream);
    count_samples<<<grid, block, 0, call->stream>>>(args);
    return cudaGetLastError() == cudaSuccess ? RUNGS_OK : RUNGS_DEVICE_ERROR;
}

static const rungs_rung rung = {
    .problem = "histogram",
    .name = "gpu/starter",
    .variant = "u8",
    .idea = "Every sample is an atomic addition in global memory.",
    .work = "n",
    .depth = "the fullest bin",
    .knobs = {RUNGS_KNOB_BLOCK(128)},
    .run = run,
};
RUNGS_REGISTER(rung)
