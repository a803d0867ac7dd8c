#pragma once

#include <cuda_runtime.h>

namespace StreamCompaction::Common {

constexpr int BLOCK = 256;

inline int blocks_for(int threads) {
    return (threads + BLOCK - 1) / BLOCK;
}

// Starts as zeros.
struct DeviceInts {
    int *at;
    explicit DeviceInts(int n) {
        cudaMalloc(&at, n * sizeof(int));
        cudaMemset(at, 0, n * sizeof(int));
    }
    DeviceInts(const DeviceInts &) = delete;
    ~DeviceInts() { cudaFree(at); }
};

inline void copy(int *to, const int *from, int n) {
    cudaMemcpy(to, from, n * sizeof(int), cudaMemcpyDefault);
}

__global__ void flag_non_zeros(int n, int *flags, const int *in);
__global__ void scatter_non_zeros(int n, int *out, const int *in, const int *places);

} // namespace StreamCompaction::Common
