// Sixteen bytes at a time, which is how a thread moves data fastest.
#pragma once

#include <type_traits>

#include "gpu/device/warp.cuh"

// The widest type that the hardware loads and stores, of those whose size divides BYTES.
template <size_t BYTES>
using WordFor =
    std::conditional_t<BYTES % 16 == 0, uint4,
                       std::conditional_t<BYTES % 4 == 0, uint32_t,
                                          std::conditional_t<BYTES % 2 == 0, uint16_t, uint8_t>>>;

// Wide and odd types take three times 16 bytes. That holds a whole number of most, gives a lane
// several to combine for each shuffle, and causes no bank conflicts.
template <class T>
constexpr int VECTOR_ITEMS = (8 % sizeof(T) == 0 ? 16 : 48) / sizeof(T);

template <class T>
struct alignas(T) alignas(WordFor<VECTOR_ITEMS<T> * sizeof(T)>) Vector {
    static constexpr int SIZE = VECTOR_ITEMS<T>;
    T item[SIZE];
};

// A row is 16 bytes for each lane of a warp.
constexpr int ROW_BYTES = WARP * 16;

__host__ __device__ inline bool is_vector_aligned(const void *pointer) {
    return reinterpret_cast<uintptr_t>(pointer) % 16 == 0;
}

template <class T>
__device__ Vector<T> load_whole_vector(const T *aligned) {
    using Word = WordFor<sizeof(Vector<T>)>;
    Word words[sizeof(Vector<T>) / sizeof(Word)];
#pragma unroll
    for (int i = 0; i < sizeof words / sizeof(Word); i++)
        words[i] = reinterpret_cast<const Word *>(aligned)[i];
    Vector<T> vector;
    memcpy(&vector, words, sizeof vector);
    return vector;
}

// Reads no more than `count` items, which may be any number, and pads the rest.
template <class T, class Count>
__device__ Vector<T> load_vector(const T *from, Count count, T padding) {
    if (count >= Vector<T>::SIZE && is_vector_aligned(from))
        return load_whole_vector(from);
    Vector<T> vector;
#pragma unroll
    for (int i = 0; i < Vector<T>::SIZE; i++)
        vector.item[i] = i < count ? from[i] : padding;
    return vector;
}

template <class T>
__device__ void store_whole_vector(T *aligned, const Vector<T> &vector) {
    using Word = WordFor<sizeof(Vector<T>)>;
    Word words[sizeof(Vector<T>) / sizeof(Word)];
    memcpy(words, &vector, sizeof vector);
#pragma unroll
    for (int i = 0; i < sizeof words / sizeof(Word); i++)
        reinterpret_cast<Word *>(aligned)[i] = words[i];
}

template <class Op, class T>
__device__ T fold(const Vector<T> &vector) {
    T total = vector.item[0];
#pragma unroll
    for (int i = 1; i < Vector<T>::SIZE; i++)
        total = Op::combine(total, vector.item[i]);
    return total;
}

// The L2 cache is read and written in sectors, four to a line.
constexpr int SECTOR_BYTES = 32, CACHE_LINE_BYTES = 128;

// Asks for a sector to be brought into the L2 cache, and does not wait.
__device__ inline void prefetch(const void *global) {
    asm volatile("prefetch.global.L2 [%0];" ::"l"(global));
}

// From global to shared memory without passing through registers. Cards before Ampere cannot, and
// copy at once; the two functions below then have nothing to do.
//
// The two addresses should lie alike within their sectors, or every sector is fetched twice.
__device__ inline void start_copy(void *shared, const void *global) {
#if __CUDA_ARCH__ >= 800
    auto address = static_cast<uint32_t>(__cvta_generic_to_shared(shared));
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(address), "l"(global)
                 : "memory");
#else
    *static_cast<uint4 *>(shared) = *static_cast<const uint4 *>(global);
#endif
}

// Makes one batch of the copies started since the last.
__device__ inline void end_batch_of_copies() {
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.commit_group;" ::: "memory");
#endif
}

// Waits until the warp has all its batches but the latest few.
template <int STILL_IN_FLIGHT>
__device__ void await_copies() {
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.wait_group %0;" ::"n"(STILL_IN_FLIGHT) : "memory");
#endif
    __syncwarp();
}
