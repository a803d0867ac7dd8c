// A histogram's input as the plainer kernels see it: samples, each of which names a counter.
#pragma once

#include "core/element.h"

#include "gpu/device/warp.cuh"
#include "gpu/histogram/limits.cuh"
#include "rungs_plugin.h"
#include "suites/histogram/binning.h"

namespace {

struct Samples {
    const elem *values;
    uint64_t count;
    binning rule;
    uint32_t counters; // also the counter of a sample that is dropped

    explicit Samples(const rungs_histogram_args &args)
        : values(static_cast<const elem *>(args.samples)), count(args.pixels * args.bins.channels),
          rule(binning_of_call(&args)), counters(args.bins.bins * args.bins.channels) {}

    __device__ uint32_t counter_of(uint64_t i) const {
        uint32_t bin = bin_of(&rule, values[i]), channel = rule.channels == 1 ? 0 : i % 3;
        return bin < rule.bins ? channel * rule.bins + bin : counters;
    }
};

inline void clear_counts(const rungs_call *call) {
    const rungs_histogram_args &args = call->histogram;
    cudaMemsetAsync(args.counts, 0, sizeof(uint64_t) * args.bins.bins * args.bins.channels,
                    call->stream);
}

// For the rungs that sort: a sample's counter is its key.
template <class Key>
__global__ void write_keys(Samples samples, Key *keys) {
    if (thread_index() < samples.count)
        keys[thread_index()] = samples.counter_of(thread_index());
}

} // namespace
