// Each block counts in a table of its own in shared memory, where atomic additions are cheap and
// only the block's own threads contend. At the end it adds its table to the result.
//
// Work O(n + blocks * bins). It loads one sample for each thread at a time, which is too few bytes
// in flight to reach memory speed.
#include "gpu/histogram/samples.cuh"

namespace {

// A table too large for shared memory is done in parts, each of which reads every sample.
__global__ void count_in_private_table(Samples samples, uint32_t parts, uint64_t *counts) {
    uint32_t *table = shared_memory<uint32_t>();
    const uint32_t part_size = ceil_div(samples.counters, parts),
                   first = blockIdx.x % parts * part_size;
    const uint32_t size = min(part_size, samples.counters - first);
    for (uint32_t i = threadIdx.x; i < size; i += blockDim.x)
        table[i] = 0;
    __syncthreads();

    const uint64_t start = uint64_t{blockIdx.x / parts} * blockDim.x + threadIdx.x;
    const uint64_t stride = thread_count() / parts;
    for (uint64_t i = start; i < samples.count; i += stride) {
        const uint32_t counter = samples.counter_of(i) - first;
        if (counter < size)
            atomicAdd(table + counter, 1);
    }
    __syncthreads();

    for (uint32_t i = threadIdx.x; i < size; i += blockDim.x)
        if (table[i])
            atomic_add(counts + first + i, table[i]);
}

rungs_status run(const rungs_call *call) {
    const Samples samples(call->histogram);
    const DeviceLimits limits = device_limits();
    const int block = rungs_knob_value(call, "block");
    const uint32_t parts = ceil_div(samples.counters, limits.shared_bytes / sizeof(uint32_t));
    const size_t table_bytes = ceil_div(samples.counters, parts) * sizeof(uint32_t);

    // Each table costs a merge, so there are no more than can be resident, or can earn it.
    uint64_t tables = min_u64(resident_blocks(block, table_bytes) / parts,
                              samples.count / max_u64(block, samples.counters / parts));
    tables = max_u64(tables, blocks_for(samples.count, MOST_SAMPLES_PER_TABLE));
    clear_counts(call);
    return status_of(
        launch(count_in_private_table,
               {static_cast<unsigned>(tables * parts), block, table_bytes, call->stream}, samples,
               parts, call->histogram.counts));
}

const rungs_rung rung = {
    .problem = "histogram",
    .name = "gpu/shared",
    .variant = RUNGS_VARIANT,
    .idea = "Each block counts in a private table in shared memory, and the tables are merged.",
    .work = "O(n + blocks * bins)",
    .depth = "O(n / threads + blocks)",
    .knobs = {RUNGS_KNOB_BLOCK(1024)},
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
