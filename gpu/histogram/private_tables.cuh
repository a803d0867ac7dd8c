// A block's own table of counts in shared memory. One that is too large for that is done in parts,
// by as many blocks, and each part reads every sample.
#pragma once

#include "gpu/histogram/samples.cuh"

namespace {

struct PrivateTable {
    uint32_t *counts, first, size; // this block has the counters from `first` on
    uint64_t start, stride;        // this thread's samples

    __device__ PrivateTable(Samples samples, uint32_t parts) {
        const uint32_t part_size = ceil_div(samples.counters, parts);
        counts = shared_memory<uint32_t>();
        first = blockIdx.x % parts * part_size;
        size = min(part_size, samples.counters - first);
        start = uint64_t{blockIdx.x / parts} * blockDim.x + threadIdx.x;
        stride = thread_count() / parts;
    }

    __device__ void clear() const {
        for (uint32_t i = threadIdx.x; i < size; i += blockDim.x)
            counts[i] = 0;
        __syncthreads();
    }

    __device__ void add_to(uint64_t *result) const {
        __syncthreads();
        for (uint32_t i = threadIdx.x; i < size; i += blockDim.x)
            if (counts[i])
                atomic_add(result + first + i, counts[i]);
    }
};

template <void count(Samples, uint32_t parts, uint64_t *counts)>
rungs_status run_private_tables(const rungs_call *call) {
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
        launch(count, {static_cast<unsigned>(tables * parts), block, table_bytes, call->stream},
               samples, parts, call->histogram.counts));
}

} // namespace
