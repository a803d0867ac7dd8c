// Shared counters: a thread for each sample, and an atomic addition in global memory.
//
// Work O(n); the depth is the count of the fullest bin, because additions to one counter queue up.
// It is at its best with many bins evenly filled, and at its worst with one.
#include "gpu/histogram/samples.cuh"

namespace {

__global__ void count_in_global_memory(Samples samples, uint64_t *counts) {
    if (thread_index() >= samples.count)
        return;
    uint32_t counter = samples.counter_of(thread_index());
    if (counter < samples.counters)
        atomic_add(counts + counter, 1);
}

rungs_status run(const rungs_call *call) {
    const Samples samples(call->histogram);
    const int block = rungs_knob_value(call, "block");
    clear_counts(call);
    count_in_global_memory<<<blocks_for(samples.count, block), block, 0, call->stream>>>(
        samples, call->histogram.counts);
    return launch_status();
}

const rungs_rung rung = {
    .problem = "histogram",
    .name = "gpu/naive",
    .variant = RUNGS_VARIANT,
    .idea = "Every sample is an atomic addition to a counter in global memory.",
    .work = "O(n)",
    .depth = "O(fullest bin)",
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
