// Counting a short input, for the tuned histogram and reduce-by-tag. Whole private tables would be
// mostly zeros, so a block keeps only a slot for each thread.
//
// A Source has load(i), and addition(i, what was loaded).
#pragma once

#include "gpu/device/meeting.cuh"
#include "gpu/device/warp.cuh"

struct Addition {
    uint32_t counter; // past the last, for none
    uint32_t amount;
};

constexpr uint32_t SPARSE_SLOTS = 1024;
constexpr uint32_t FEW_EACH = 4, FEW_ITEMS = FEW_EACH * SPARSE_SLOTS;

inline bool is_sparse(uint64_t items, uint32_t counters) {
    return items <= FEW_ITEMS || (counters > FEW_ITEMS && items <= 6 * counters);
}

// Shared memory adds only 32 bits at once.
struct Slots {
    uint32_t lows[SPARSE_SLOTS], carries[SPARSE_SLOTS];

    __device__ void clear_own() { lows[threadIdx.x] = carries[threadIdx.x] = 0; }
    __device__ uint64_t own() const {
        return uint64_t{carries[threadIdx.x]} << 32 | lows[threadIdx.x];
    }

    template <bool ONES>
    __device__ void add(uint32_t slot, uint32_t amount) {
        if (ONES)
            atomicAdd(lows + slot, 1);
        else if (atomicAdd(lows + slot, amount) + amount < amount)
            atomicAdd(carries + slot, 1);
    }
};

// Each thread owns a counter, and each block reads every item, so blocks have no need to meet.
template <class Source>
__global__ __launch_bounds__(SPARSE_SLOTS) void add_few(const __grid_constant__ Source source,
                                                        uint32_t items, uint64_t *result,
                                                        uint32_t counters) {
    __shared__ Slots slots;
    decltype(source.load(0)) loaded[FEW_EACH] = {};
#pragma unroll
    for (uint32_t k = 0; k < FEW_EACH; k++)
        if (const uint32_t i = k * SPARSE_SLOTS + threadIdx.x; i < items)
            loaded[k] = source.load(i);
    slots.clear_own();
    __syncthreads();
    // Not unrolled: fetching the instructions is much of so short a kernel's time.
#pragma unroll 1
    for (uint32_t i = threadIdx.x; i < items; i += SPARSE_SLOTS) {
        const auto [counter, amount] = source.addition(i, loaded[0]);
        if (counter / SPARSE_SLOTS == blockIdx.x)
            slots.add<Source::ADDS_ONES>(counter % SPARSE_SLOTS, amount);
#pragma unroll
        for (uint32_t k = 1; k < FEW_EACH; k++)
            loaded[k - 1] = loaded[k];
    }
    __syncthreads();
    if (thread_index() < counters)
        result[thread_index()] = slots.own();
}

// The first counter to ask for a slot gets it, and a common one asks early. The others, which
// seldom meet, are added to straight away in global memory.
template <class Source>
__global__ __launch_bounds__(SPARSE_SLOTS) void add_sparsely(const __grid_constant__ Source source,
                                                             uint32_t items, uint64_t *result,
                                                             uint32_t counters) {
    constexpr uint32_t FREE = UINT32_MAX;
    __shared__ uint32_t owners[SPARSE_SLOTS];
    __shared__ Slots slots;
    auto fetch = [&](uint32_t i) {
        return i < items ? source.addition(i, source.load(i)) : Addition{FREE, 0};
    };
    const uint32_t first = thread_index(), stride = thread_count();
    owners[threadIdx.x] = FREE;
    slots.clear_own();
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
        else
            slots.add<Source::ADDS_ONES>(slot, amount);
    }
    __syncthreads();
    if (owners[threadIdx.x] != FREE)
        atomic_add(result + owners[threadIdx.x], slots.own());
}

template <class Source>
rungs_status run_sparsely(const Source &source, uint32_t items, uint64_t *result, uint32_t counters,
                          cudaStream_t stream) {
    if (items <= FEW_ITEMS)
        return status_of(launch(add_few<Source>,
                                {blocks_for(counters, SPARSE_SLOTS), SPARSE_SLOTS, 0, stream},
                                source, items, result, counters));
    const unsigned blocks = std::min<unsigned>(blocks_for(std::max(items, counters), SPARSE_SLOTS),
                                               device_limits().sms);
    return status_of(launch_together(add_sparsely<Source>, {blocks, SPARSE_SLOTS, 0, stream},
                                     source, items, result, counters));
}
