// How the rungs that read the stream begin and end.
#pragma once

#include "gpu/bdi/reading.cuh"
#include "rungs_plugin.h"

inline Packed open_for_sum(const rungs_bdi_sum_args &args, cudaStream_t stream) {
    return open_packed(BDI_MAGIC, args.stream, args.words, args.n, args.line, args.status, args.sum,
                       stream);
}

template <int SIZE>
__device__ uint32_t sum_of_line(const uint32_t (&line)[SIZE]) {
    uint32_t sum = 0;
#pragma unroll
    for (uint32_t word : line)
        sum += word;
    return sum;
}

// The whole block calls this.
__device__ inline void add_to_total(uint32_t *total, uint32_t own) {
    own = block_reduce<WordSum>(own);
    if (threadIdx.x == 0)
        atomicAdd(total, own);
}
