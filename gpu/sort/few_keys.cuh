// Sorts up to some ten thousand keys by counting, for each, the keys that come before it. That is
// n^2 comparisons, but the blocks share them without ever meeting, and so finish before a radix
// sort has made its trips.
#pragma once

#include "gpu/sort/job.cuh"

namespace sorting {

// So many are sorted this way on any card, and so need no scratch.
template <class Key>
constexpr int FEW_KEYS = (32 << 10) / sizeof(Key);

constexpr int FEW_KEYS_THREADS = 512;

// A block places one row of keys, a key for each lane. Its warps share out the rows to compare
// with.
template <class Key>
__global__ __launch_bounds__(FEW_KEYS_THREADS) void sort_few_keys(const Job<Key> job) {
    Key *const numbers = shared_memory<Key>();
    __shared__ unsigned places[WARP];
    const unsigned n = job.n, rows = gridDim.x, own = blockIdx.x * WARP + lane_index();
    const bool moves = own < n && warp_index() == 0;
    const Key key = moves ? job.in.keys[own] : 0;
    const uint32_t value = moves && job.in.values ? job.in.values[own] : 0;
    constexpr unsigned TOGETHER = 8;
#pragma unroll 1
    for (unsigned first = threadIdx.x; first < rows * WARP; first += TOGETHER * FEW_KEYS_THREADS) {
        Key loaded[TOGETHER];
#pragma unroll
        for (unsigned k = 0, i = first; k < TOGETHER; k++, i += FEW_KEYS_THREADS)
            loaded[k] = i < n ? job.in.keys[i] : job.order.last_key();
#pragma unroll
        for (unsigned k = 0, i = first; k < TOGETHER; k++, i += FEW_KEYS_THREADS)
            if (i < rows * WARP)
                numbers[i] = job.order(loaded[k]);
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

template <class Key>
Launch launch_for_few_keys(uint64_t n, cudaStream_t stream) {
    const unsigned rows = blocks_for(n, WARP);
    return {rows, FEW_KEYS_THREADS, rows * WARP * sizeof(Key), stream};
}

// While an SM's comparisons take less than a trip for every digit, of which wide keys have twice
// as many.
template <class Key>
bool are_few_keys(uint64_t n) {
    constexpr uint64_t MOST_COMPARISONS = sizeof(Key) == 4 ? 1'300'000 : 1'900'000;
    const DeviceLimits limits = device_limits();
    return n <= FEW_KEYS<Key> ||
           (n * sizeof(Key) + 1024 <= static_cast<size_t>(limits.shared_bytes) &&
            ceil_div(n, limits.sms * WARP) * WARP * n <= MOST_COMPARISONS);
}

} // namespace sorting
