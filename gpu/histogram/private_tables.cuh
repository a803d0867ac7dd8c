// Private tables, then a merge: each block counts in a table of its own in shared memory, and adds
// it to the result at the end. A table too large for that is done in parts, each of which reads
// every sample. `Tally::add` counts a warp's 32 samples.
#pragma once

#include "gpu/histogram/samples.cuh"

namespace {

template <class Tally>
__global__ void count_in_private_table(Samples samples, uint32_t parts, uint64_t *counts) {
    uint32_t *table = shared_memory<uint32_t>();
    const uint32_t part_size = ceil_div(samples.counters, parts),
                   first = blockIdx.x % parts * part_size;
    const uint32_t size = min(part_size, samples.counters - first);
    for (uint32_t i = threadIdx.x; i < size; i += blockDim.x)
        table[i] = 0;
    __syncthreads();

    // Whole warps stay in the loop, so that a tally may vote.
    for (uint64_t i = uint64_t{blockIdx.x / parts} * blockDim.x + threadIdx.x;
         i - lane_index() < samples.count; i += thread_count() / parts)
        Tally::add(table, size, i < samples.count ? samples.counter_of(i) - first : size);
    __syncthreads();

    for (uint32_t i = threadIdx.x; i < size; i += blockDim.x)
        if (table[i])
            atomic_add(counts + first + i, table[i]);
}

template <class Tally>
rungs_status run_with_private_tables(const rungs_call *call) {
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
        launch(count_in_private_table<Tally>,
               {static_cast<unsigned>(tables * parts), block, table_bytes, call->stream}, samples,
               parts, call->histogram.counts));
}

} // namespace
