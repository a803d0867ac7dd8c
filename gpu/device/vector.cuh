// Sixteen bytes at a time, which is how a thread moves data fastest.
#pragma once

#include "gpu/device/warp.cuh"

template <class T>
struct alignas(16) Vector {
    static constexpr int SIZE = 16 / sizeof(T);
    T item[SIZE];
};

// A row is one vector for each lane of a warp.
constexpr int ROW_BYTES = WARP * 16;

__host__ __device__ inline bool is_vector_aligned(const void *pointer) {
    return reinterpret_cast<uintptr_t>(pointer) % 16 == 0;
}

template <class T>
__device__ Vector<T> load_whole_vector(const T *aligned) {
    uint4 bits = *reinterpret_cast<const uint4 *>(aligned);
    Vector<T> vector;
    memcpy(&vector, &bits, sizeof vector);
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
    uint4 bits;
    memcpy(&bits, &vector, sizeof bits);
    *reinterpret_cast<uint4 *>(aligned) = bits;
}

// Writes no more than `count` items, one at a time.
template <class T>
__device__ void store_items(T *to, int count, const Vector<T> &vector) {
#pragma unroll
    for (int i = 0; i < Vector<T>::SIZE; i++)
        if (i < count)
            to[i] = vector.item[i];
}

template <class Op, class T>
__device__ T fold(const Vector<T> &vector) {
    T total = vector.item[0];
#pragma unroll
    for (int i = 1; i < Vector<T>::SIZE; i++)
        total = Op::combine(total, vector.item[i]);
    return total;
}

// The unit in which the L2 cache is read.
constexpr int SECTOR_BYTES = 32;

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
