// CUB's radix sort, compiled once for all the sample types of gpu/sort.
#pragma once

#include "gpu/runtime/launch.cuh"
#include "rungs_plugin.h"

// Sorts keys of at most `largest`, and points `keys` at whichever array holds the result. Given no
// workspace, it only sets `bytes` to the size that it needs.
OFFERED cudaError_t radix_sort(void *workspace, size_t &bytes, uint32_t *&keys, uint32_t *spare,
                               uint64_t n, uint32_t largest, cudaStream_t stream);
