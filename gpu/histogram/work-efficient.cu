// The private tables of gpu/shared, but a warp first finds which of its lanes hold the same
// counter, and the lowest of them adds for all.
//
// Work O(n + blocks * bins), with an atomic only for each distinct counter in a warp. The matching
// takes longer the more counters differ, and on Hopper it costs more than it saves even when none
// do.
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

    // Whole warps stay in the loop, since every lane must take part in the match.
    const uint64_t start = uint64_t{blockIdx.x / parts} * blockDim.x + threadIdx.x;
    const uint64_t stride = thread_count() / parts;
    for (uint64_t i = start; i - lane_index() < samples.count; i += stride) {
        const uint32_t counter = i < samples.count ? samples.counter_of(i) - first : size;
        const unsigned peers = __match_any_sync(ALL_LANES, min(counter, size));
        if (counter < size && !(peers & lanes_below()))
            atomicAdd(table + counter, __popc(peers));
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
    .name = "gpu/work-efficient",
    .variant = RUNGS_VARIANT,
    .idea = "A warp combines its equal samples before any atomic addition.",
    .work = "O(n + blocks * bins)",
    .depth = "O(n / threads + blocks)",
    .knobs = {RUNGS_KNOB_BLOCK(1024)},
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
