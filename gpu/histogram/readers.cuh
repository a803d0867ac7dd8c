// How a block of the tuned histogram reads its samples: in groups, of which neighbouring lanes take
// neighbours. A few loose samples are left over, at most one for each thread.
#pragma once

#include "gpu/device/vector.cuh"
#include "gpu/device/warp.cuh"

namespace {

// For each thread in a round. With three, every round of RGB starts on the same channel.
constexpr int GROUPS = 3;
constexpr int PIECE = GROUPS * WARP;

// Every sample, in vectors. A warp's vectors start on a cache line.
template <int COUNT>
struct AllChannels {
    static constexpr int CHANNELS = COUNT, SIZE = Vector<elem>::SIZE;
    using Group = uint4;
    const elem *samples;
    uint32_t head;
    uint64_t groups;

    __device__ AllChannels(const elem *all, uint64_t count, uint32_t)
        : samples(all),
          head(min_u64(count, -reinterpret_cast<uintptr_t>(all) % 128 / sizeof(elem))),
          groups((count - head) / SIZE) {}

    __device__ Group load(uint64_t first, int k) const {
        return reinterpret_cast<const uint4 *>(samples + head)[first + k * WARP];
    }
    __device__ uint32_t lanes_first_sample() const { return head + lane_index() * SIZE; }
    __device__ uint64_t loose() const {
        return threadIdx.x + (threadIdx.x < head ? 0 : groups * SIZE);
    }
};

// One channel of RGB.
struct OneChannel {
    static constexpr int CHANNELS = 1, SIZE = sizeof(elem) == 8 ? 2 : 4;
    struct Group {
        elem samples[SIZE];
    };
    const elem *samples;
    uint32_t channel;
    uint64_t groups;

    __device__ OneChannel(const elem *all, uint64_t count, uint32_t which)
        : samples(all), channel(which), groups(count / (3 * SIZE * WARP) * WARP) {}

    __device__ Group load(uint64_t first, int k) const {
        const elem *own = samples + channel + 3 * (first * SIZE - lane_index() * (SIZE - 1));
        Group group;
#pragma unroll
        for (int i = 0; i < SIZE; i++)
            group.samples[i] = own[3 * WARP * (k * SIZE + i)];
        return group;
    }
    __device__ uint32_t lanes_first_sample() const {
        return 0;
    }
    __device__ uint64_t loose() const {
        return 3 * (groups * SIZE + threadIdx.x) + channel;
    }
};

} // namespace
