#include "gpu/segments/scratch.cuh"

#include "rungs_cuda.h"

size_t rungs_cuda_segmented_reduce_scratch(uint64_t) {
    return scratch_bytes_of<Posts>();
}

size_t rungs_cuda_segmented_scan_scratch(uint64_t n, size_t element_size) {
    return scratch_bytes_of<ScanScratch>(items_in_a_round(n, element_size));
}
