#include "common.h"

namespace StreamCompaction::Common {

__global__ void flag_non_zeros(int n, int *flags, const int *in) {
    int i = blockIdx.x * BLOCK + threadIdx.x;
    if (i < n)
        flags[i] = in[i] != 0;
}

__global__ void scatter_non_zeros(int n, int *out, const int *in, const int *places) {
    int i = blockIdx.x * BLOCK + threadIdx.x;
    if (i < n && in[i])
        out[places[i]] = in[i];
}

} // namespace StreamCompaction::Common
