// Scans and reductions across a warp and a block. All keep their operands in order.
//
// An `Op` is a struct with a `type`, COMMUTES, and static identity() and combine(earlier, later).
#pragma once

#include <cstring>

#include "gpu/runtime/launch.cuh"

constexpr unsigned ALL_LANES = 0xffffffff;

__device__ inline int lane_index() {
    return threadIdx.x % WARP;
}
__device__ inline int warp_index() {
    return threadIdx.x / WARP;
}
__device__ inline int warp_count() {
    return blockDim.x / WARP;
}
__device__ inline unsigned lanes_below() {
    return (1u << lane_index()) - 1;
}

template <class T>
struct Sum {
    using type = T;
    static constexpr bool COMMUTES = true;
    // For floats this is -0, since adding +0 would turn -0 into +0.
    __device__ static T identity() { return -T{}; }
    __device__ static T combine(T earlier, T later) { return earlier + later; }
};

template <class T>
struct Max {
    using type = T;
    static constexpr bool COMMUTES = true;
    __device__ static T identity() { return 0; }
    __device__ static T combine(T earlier, T later) { return earlier > later ? earlier : later; }
};

template <class T>
struct Xor {
    using type = T;
    static constexpr bool COMMUTES = true;
    __device__ static T identity() { return 0; }
    __device__ static T combine(T earlier, T later) { return earlier ^ later; }
};

// The hardware shuffles 32 bits at a time. With a range-for, nvcc may keep the words in local
// memory.
template <class T, class Shuffle>
__device__ T shuffle_words(T value, Shuffle shuffle) {
    constexpr int WORDS = (sizeof(T) + 3) / 4;
    uint32_t words[WORDS] = {};
    memcpy(words, &value, sizeof value);
#pragma unroll
    for (int i = 0; i < WORDS; i++)
        words[i] = shuffle(words[i]);
    memcpy(&value, words, sizeof value);
    return value;
}

template <class T>
__device__ T from_lane(T value, int lane) {
    return shuffle_words(value, [=](uint32_t word) { return __shfl_sync(ALL_LANES, word, lane); });
}

template <class T>
__device__ T from_lane_below(T value, int distance) {
    return shuffle_words(value,
                         [=](uint32_t word) { return __shfl_up_sync(ALL_LANES, word, distance); });
}

// Hillis and Steele's scan, in registers.
template <class Op, class T = typename Op::type>
__device__ T warp_inclusive_scan(T value) {
#pragma unroll
    for (int distance = 1; distance < WARP; distance *= 2) {
        T earlier = from_lane_below(value, distance);
        if (lane_index() >= distance)
            value = Op::combine(earlier, value);
    }
    return value;
}

template <class T>
struct Scanned {
    T before; // everything earlier, combined
    T total;
};

template <class Op, class T = typename Op::type>
__device__ Scanned<T> warp_scan(T value) {
    T inclusive = warp_inclusive_scan<Op>(value);
    T before = from_lane_below(inclusive, 1);
    return {lane_index() ? before : Op::identity(), from_lane(inclusive, WARP - 1)};
}

// Every lane gets the result.
template <class Op, class T = typename Op::type>
__device__ T warp_reduce(T value) {
#pragma unroll
    for (int distance = 1; distance < WARP; distance *= 2) {
        T other = from_lane(value, lane_index() ^ distance);
        bool is_later = lane_index() & distance;
        value = Op::combine(is_later ? other : value, is_later ? value : other);
    }
    return value;
}

#if __CUDA_ARCH__ >= 800
template <>
__device__ inline uint32_t warp_reduce<Sum<uint32_t>>(uint32_t value) {
    return __reduce_add_sync(ALL_LANES, value);
}

template <>
__device__ inline uint32_t warp_reduce<Max<uint32_t>>(uint32_t value) {
    return __reduce_max_sync(ALL_LANES, value);
}

template <>
__device__ inline uint32_t warp_reduce<Xor<uint32_t>>(uint32_t value) {
    return __reduce_xor_sync(ALL_LANES, value);
}

// In pieces small enough that 32 of them cannot overflow.
template <>
__device__ inline uint64_t warp_reduce<Sum<uint64_t>>(uint64_t value) {
    auto sum_from = [=](int bit) {
        return uint64_t{
                   __reduce_add_sync(ALL_LANES, static_cast<uint32_t>(value >> bit) % (1u << 24))}
               << bit;
    };
    return sum_from(0) + sum_from(24) + sum_from(48);
}

template <>
__device__ inline uint64_t warp_reduce<Max<uint64_t>>(uint64_t value) {
    const uint32_t high = __reduce_max_sync(ALL_LANES, static_cast<uint32_t>(value >> 32));
    const uint32_t low = value >> 32 == high ? static_cast<uint32_t>(value) : 0;
    return uint64_t{high} << 32 | __reduce_max_sync(ALL_LANES, low);
}
#endif

// Given each warp's total, gives lane i that of warp i. The whole block calls it, and meets at a
// barrier before calling it again.
template <class Op, class T = typename Op::type>
__device__ T exchange_warp_totals(T warp_total) {
    __shared__ T totals[MAX_WARPS];
    if (lane_index() == 0)
        totals[warp_index()] = warp_total;
    __syncthreads();
    return lane_index() < warp_count() ? totals[lane_index()] : Op::identity();
}

// Given each warp's total: what comes before this warp, and the block's total.
template <class Op, class T = typename Op::type>
__device__ Scanned<T> scan_across_warps(T warp_total) {
    Scanned<T> scanned = warp_scan<Op>(exchange_warp_totals<Op>(warp_total));
    return {from_lane(scanned.before, warp_index()), scanned.total};
}

template <class Op, class T = typename Op::type>
__device__ Scanned<T> block_scan(T value) {
    const Scanned<T> in_warp = warp_scan<Op>(value);
    const Scanned<T> of_warps = scan_across_warps<Op>(in_warp.total);
    return {Op::combine(of_warps.before, in_warp.before), of_warps.total};
}

template <class Op, class T = typename Op::type>
__device__ T block_reduce(T value) {
    return warp_reduce<Op>(exchange_warp_totals<Op>(warp_reduce<Op>(value)));
}

// CUDA's 64-bit atomics are declared for unsigned long long, which uint64_t is not.
__device__ inline void atomic_add(uint64_t *counter, uint64_t amount) {
    atomicAdd(reinterpret_cast<unsigned long long *>(counter), amount);
}
