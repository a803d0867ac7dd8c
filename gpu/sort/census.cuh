// Counts the digits at every place, in one read of the keys.
#pragma once

#include "gpu/device/grid.cuh"
#include "gpu/sort/job.cuh"

namespace sorting {

template <class Key>
struct DigitCounts {
    uint64_t counts[sizeof(Key)]; // in thread d, of digit d at each place
    unsigned varied_places;       // a bit for each place at which the keys differ
};

// A block's counts, in `copies` interleaved tables so that the lanes of a warp use different banks.
template <class Key>
class Census {
  public:
    static constexpr int PLACES = sizeof(Key), COUNTERS = PLACES * DIGITS;

    static constexpr size_t shared_bytes(int copies) {
        return copies * COUNTERS * sizeof(unsigned);
    }

    __device__ explicit Census(int copies) : copies_(copies) {}

    // The whole grid calls it. `sums` has room for COUNTERS, and is free again afterwards.
    __device__ DigitCounts<Key> take(const Job<Key> &job, uint64_t *sums) const {
        const cooperative_groups::grid_group grid = cooperative_groups::this_grid();
        for (uint64_t i = thread_index(); i < COUNTERS; i += thread_count())
            sums[i] = 0;
        const Key first = job.order(job.in.keys[0]);
        count(job);
        grid.sync();
        add_to(sums);
        grid.sync();
        DigitCounts<Key> all = {};
        for (int place = 0; place < PLACES; place++)
            all.counts[place] = threadIdx.x < DIGITS ? sums[place * DIGITS + threadIdx.x] : 0;
        const int place = lane_index() % PLACES;
        const bool varies = sums[place * DIGITS + digit_at(first, place)] != job.n;
        all.varied_places = __ballot_sync(ALL_LANES, varies) % (1 << PLACES);
        grid.sync();
        return all;
    }

  private:
    __device__ void count(const Job<Key> &job) const {
        constexpr int EACH = sizeof(uint4) / sizeof(Key), IN_FLIGHT = 8;
        for (int i = threadIdx.x; i < copies_ * COUNTERS / 4; i += blockDim.x)
            shared_memory<uint4>()[i] = {};
        __syncthreads();
        unsigned *const own = shared_memory<unsigned>() + (threadIdx.x & (copies_ - 1));
        auto add = [&](Key key) {
#pragma unroll
            for (int place = 0; place < PLACES; place++)
                atomicAdd(own + (place * DIGITS + digit_at(job.order(key), place)) * copies_, 1);
        };

        const Key *keys = job.in.keys;
        const uint64_t head =
            min_u64(job.n, -reinterpret_cast<uintptr_t>(keys) % sizeof(uint4) / sizeof(Key));
        const uint64_t vectors = (job.n - head) / EACH, tail = head + vectors * EACH;
        const uint4 *body = reinterpret_cast<const uint4 *>(keys + head);
        for (uint64_t i = thread_index(); i < vectors; i += IN_FLIGHT * thread_count()) {
            uint4 loaded[IN_FLIGHT];
#pragma unroll
            for (int k = 0; k < IN_FLIGHT; k++)
                if (i + k * thread_count() < vectors)
                    loaded[k] = __ldg(body + i + k * thread_count());
#pragma unroll
            for (int k = 0; k < IN_FLIGHT; k++)
                if (i + k * thread_count() < vectors) {
                    Key each[EACH];
                    memcpy(each, &loaded[k], sizeof each);
#pragma unroll
                    for (Key key : each)
                        add(key);
                }
        }
        if (const uint64_t i = thread_index(); i < head + (job.n - tail))
            add(keys[i < head ? i : tail + (i - head)]);
        __syncthreads();
    }

    __device__ void add_to(uint64_t *counts) const {
        for (int i = threadIdx.x; i < COUNTERS; i += blockDim.x) {
            uint64_t sum = 0;
            for (int copy = 0; copy < copies_; copy++)
                sum += shared_memory<unsigned>()[i * copies_ + ((i + copy) & (copies_ - 1))];
            if (sum)
                atomic_add(counts + i, sum);
        }
    }

    const int copies_; // a power of two
};

} // namespace sorting
