// How a block keeps counters in shared memory, for the tuned histogram and reduce-by-tag.
//
// A small table is kept in up to 32 interleaved copies, and lane i uses copy i: it then touches
// only bank i, so no skew in the data can cause a conflict. A table too large for shared memory is
// cut into parts; the blocks of a team take a part each and read the same input, which all but the
// first find in the L2 cache.
#pragma once

#include "gpu/device/warp.cuh"

// A 32-bit counter cannot wrap.
constexpr uint64_t MOST_SAMPLES_PER_TABLE = uint64_t{1} << 31;

struct Tables {
    static constexpr int THREADS = 1024;

    uint32_t keys;      // in the whole table
    uint32_t part_keys; // in each part
    uint32_t words;     // for each key
    uint32_t parts, copies, teams;

    // `rounds` is the most teams that the input can keep busy.
    Tables(uint32_t all_keys, uint32_t words_per_key, uint64_t samples, uint64_t rounds)
        : keys(all_keys), words(words_per_key), copies(WARP) {
        const DeviceLimits limits = device_limits();
        parts = ceil_div(keys, limits.shared_bytes / sizeof(uint32_t) / words);
        part_keys = ceil_div(keys, parts);
        while (bytes() > static_cast<size_t>(limits.shared_bytes))
            copies /= 2;
        teams = max_u64(min_u64(limits.sms / parts, rounds),
                        blocks_for(samples, MOST_SAMPLES_PER_TABLE));
    }

    __host__ __device__ size_t bytes() const {
        return sizeof(uint32_t) * part_keys * words * copies;
    }
    Launch shape(cudaStream_t stream) const { return {teams * parts, THREADS, bytes(), stream}; }

    __device__ uint32_t team() const { return blockIdx.x / parts; }
    __device__ uint32_t first_key() const { return blockIdx.x % parts * part_keys; }
    __device__ uint32_t own_keys() const { return min(part_keys, keys - first_key()); }

    // This lane's counter for key k is at [k * copies].
    __device__ uint32_t *lane_table(uint32_t word) const {
        return shared_memory<uint32_t>() + word * part_keys * copies + threadIdx.x % copies;
    }

    __device__ void clear() const {
        for (uint32_t i = threadIdx.x; i < bytes() / sizeof(uint32_t); i += THREADS)
            shared_memory<uint32_t>()[i] = 0;
        __syncthreads();
    }

    // Each thread starts at a different copy, and so in a different bank.
    __device__ uint64_t sum_of_copies(uint32_t word, uint32_t key) const {
        const uint32_t *all = shared_memory<uint32_t>() + (word * part_keys + key) * copies;
        uint64_t sum = 0;
        for (uint32_t copy = 0; copy < copies; copy++)
            sum += all[(copy + threadIdx.x * copies / WARP) & (copies - 1)];
        return sum;
    }
};
