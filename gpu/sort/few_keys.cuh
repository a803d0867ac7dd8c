// Sorts a few thousand keys by counting, for each, the keys that come before it. That is n^2
// comparisons, but the blocks share them without ever meeting, and so finish before a radix sort
// has made its first trip.
#pragma once

#include "gpu/sort/job.cuh"

namespace sorting {

template <class Key>
constexpr int FEW_KEYS = (32 << 10) / sizeof(Key);

constexpr int FEW_KEYS_THREADS = 512;

// A block places one row of keys, a key for each lane. Its warps share out the rows to compare
// with.
template <class Key>
__global__ __launch_bounds__(FEW_KEYS_THREADS) void sort_few_keys(const Job<Key> job) {
    __shared__ __align__(16) Key numbers[FEW_KEYS<Key>];
    __shared__ unsigned places[WARP];
    const unsigned n = job.n, rows = gridDim.x, own = blockIdx.x * WARP + lane_index();
    const bool moves = own < n && warp_index() == 0;
    const Key key = moves ? job.in.keys[own] : 0;
    const uint32_t value = moves && job.in.values ? job.in.values[own] : 0;
#pragma unroll
    for (unsigned start = 0; start < FEW_KEYS<Key>; start += FEW_KEYS_THREADS) {
        const unsigned i = start + threadIdx.x;
        numbers[i] = job.order(i < n ? job.in.keys[i] : job.order.last_key());
    }
    if (warp_index() == 0)
        places[lane_index()] = 0;
    __syncthreads();

    const Key number = numbers[own];
    unsigned before = 0;
    for (unsigned row = warp_index(); row < rows; row += FEW_KEYS_THREADS / WARP) {
        auto count = [&](auto comes_before) {
#pragma unroll
            for (int lane = 0; lane < WARP; lane++)
                if (comes_before(numbers[row * WARP + lane], lane))
                    before++;
        };
        if (row < blockIdx.x)
            count([&](Key other, int) { return other <= number; });
        else if (row > blockIdx.x)
            count([&](Key other, int) { return other < number; });
        else
            count([&](Key other, int lane) {
                return lane < lane_index() ? other <= number : other < number;
            });
    }
    atomicAdd(&places[lane_index()], before);
    __syncthreads();

    if (moves) {
        job.out.keys[places[lane_index()]] = key;
        if (job.in.values)
            job.out.values[places[lane_index()]] = value;
    }
}

} // namespace sorting
