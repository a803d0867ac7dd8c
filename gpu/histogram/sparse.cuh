// Counting an input that is short beside its table, for the tuned histogram and reduce-by-tag.
//
// Whole private tables would be mostly zeros, so a block keeps only a slot for each thread. The
// first counter to ask for a slot gets it, and a common one asks early. The others, which seldom
// meet, are added to straight away in global memory.
#pragma once

#include "gpu/device/warp.cuh"
#include "gpu/histogram/meeting.cuh"

struct Addition {
    uint32_t counter; // past the last, for none
    uint32_t amount;
};

constexpr uint32_t SPARSE_SLOTS = 1024;

// With fewer items, blocks that own a part of the table each are sooner done.
inline bool is_sparse(uint64_t items, uint32_t counters) {
    return items > 4 * SPARSE_SLOTS && counters > 4 * SPARSE_SLOTS && items <= 6 * counters;
}

// source(i) gives item i's Addition.
template <class Source>
__global__ __launch_bounds__(SPARSE_SLOTS) void add_sparsely(const __grid_constant__ Source source,
                                                             uint32_t items, uint64_t *result,
                                                             uint32_t counters) {
    constexpr uint32_t FREE = UINT32_MAX;
    __shared__ uint32_t owners[SPARSE_SLOTS], lows[SPARSE_SLOTS], carries[SPARSE_SLOTS];
    auto fetch = [&](uint32_t i) { return i < items ? source(i) : Addition{FREE, 0}; };
    const uint32_t first = thread_index(), stride = thread_count();
    owners[threadIdx.x] = FREE;
    lows[threadIdx.x] = carries[threadIdx.x] = 0;
    for (uint32_t i = first; i < counters; i += stride)
        result[i] = 0;
    Meeting cleared(true);
    Addition next = fetch(first);
    cleared.finish();

    for (uint32_t i = first; i < items; i += stride) {
        const auto [counter, amount] = next;
        next = fetch(i + stride);
        if (counter >= counters)
            continue;
        const uint32_t slot = (counter + counter / SPARSE_SLOTS) % SPARSE_SLOTS;
        if (const uint32_t owner = atomicCAS(owners + slot, FREE, counter);
            owner != FREE && owner != counter)
            atomic_add(result + counter, amount);
        else if (atomicAdd(lows + slot, amount) + amount < amount)
            atomicAdd(carries + slot, 1);
    }
    __syncthreads();
    if (owners[threadIdx.x] != FREE)
        atomic_add(result + owners[threadIdx.x],
                   uint64_t{carries[threadIdx.x]} << 32 | lows[threadIdx.x]);
}

template <class Source>
rungs_status run_sparsely(const Source &source, uint32_t items, uint64_t *result, uint32_t counters,
                          cudaStream_t stream) {
    const unsigned blocks = std::min<unsigned>(blocks_for(std::max(items, counters), SPARSE_SLOTS),
                                               device_limits().sms);
    return status_of(launch_together(add_sparsely<Source>, {blocks, SPARSE_SLOTS, 0, stream},
                                     source, items, result, counters));
}
