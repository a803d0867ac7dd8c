// Each block owns a range of counters, reads every sample, and counts only its own. Blocks share
// nothing, so there is no atomic in global memory and no merge.
//
// Work O(n * owners), depth O(n / block). Every owner reads the whole input, so it is no faster
// than one block, however many bins there are and however they are skewed.
#include "gpu/histogram/samples.cuh"

namespace {

constexpr uint32_t MOST_OWNED = 8192;

__global__ void count_own_range(Samples samples, uint32_t owned, uint64_t *counts) {
    __shared__ uint32_t table[MOST_OWNED];
    const uint32_t first = blockIdx.x * owned, size = min(owned, samples.counters - first);
    for (uint32_t i = threadIdx.x; i < size; i += blockDim.x)
        counts[first + i] = table[i] = 0;

    for (uint64_t start = 0; start < samples.count; start += MOST_SAMPLES_PER_TABLE) {
        const uint64_t end = min_u64(samples.count, start + MOST_SAMPLES_PER_TABLE);
        __syncthreads();
#pragma unroll 4
        for (uint64_t i = start + threadIdx.x; i < end; i += blockDim.x)
            if (uint32_t counter = samples.counter_of(i) - first; counter < size)
                atomicAdd(table + counter, 1);
        __syncthreads();
        for (uint32_t i = threadIdx.x; i < size; i += blockDim.x) {
            counts[first + i] += table[i];
            table[i] = 0;
        }
    }
}

rungs_status run(const rungs_call *call) {
    const Samples samples(call->histogram);
    const uint32_t owned = min_u64(MOST_OWNED, ceil_div(samples.counters, device_limits().sms));
    count_own_range<<<blocks_for(samples.counters, owned), rungs_knob_value(call, "block"), 0,
                      call->stream>>>(samples, owned, call->histogram.counts);
    return launch_status();
}

const rungs_rung rung = {
    .problem = "histogram",
    .name = "gpu/bin-owner",
    .variant = RUNGS_VARIANT,
    .idea = "Each block owns a range of bins, reads every sample, and needs no merge.",
    .work = "O(n * owners)",
    .depth = "O(n / block)",
    .knobs = {RUNGS_KNOB_BLOCK(1024)},
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
