/* A histogram to start from: how many bytes of each channel fall in each bin of [lo, hi).
 * The bins divide lo to `top`, which is hi unless the range is closed.
 * Outputs arrive full of junk, and any length may be 0. */
#include "rungs_plugin.h"

static rungs_status run(const rungs_call *call) {
    const rungs_histogram_args args = call->histogram;
    const uint8_t *samples = args.samples;
    int64_t bins = args.bins.bins, channels = args.bins.channels;
    int64_t lo = (int64_t)args.bins.lo, hi = (int64_t)args.bins.hi, top = (int64_t)args.top;
    memset(args.counts, 0, channels * bins * sizeof *args.counts);
    for (uint64_t pixel = 0; pixel < args.pixels; pixel++)
        for (int64_t channel = 0; channel < channels; channel++) {
            int64_t sample = samples[pixel * channels + channel];
            int64_t bin = sample == top ? bins - 1 : (sample - lo) * bins / (top - lo);
            if (sample >= lo && sample < hi)
                args.counts[channel * bins + bin]++;
        }
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "histogram",
    .name = "cpu/starter",
    .variant = "u8",
    .idea = "One loop adds each sample to its bin.",
    .work = "n",
    .depth = "n",
    .run = run,
};
RUNGS_REGISTER(rung)
