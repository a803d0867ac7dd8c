#include "gpu/histogram/radix_sort.cuh"

#include <cub/device/device_radix_sort.cuh>

cudaError_t radix_sort(void *workspace, size_t &bytes, uint32_t *&keys, uint32_t *spare, uint64_t n,
                       uint32_t largest, cudaStream_t stream) {
    cub::DoubleBuffer<uint32_t> both(keys, spare);
    const int bits = 32 - __builtin_clz(largest);
    const cudaError_t error =
        cub::DeviceRadixSort::SortKeys(workspace, bytes, both, n, 0, bits, stream);
    keys = both.Current();
    return error;
}
