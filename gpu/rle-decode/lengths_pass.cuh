// The part of a pass (gpu/passes/pass.cuh) over the lengths that does not depend on what it writes:
// the sums, in 64 bits, and the verdict.
#pragma once

#include "gpu/passes/pass.cuh"
#include "gpu/rle-decode/verdict.cuh"

__device__ inline uint64_t wide_sum(const Vector<uint32_t> &lengths) {
    return uint64_t{lengths.item[0]} + lengths.item[1] + lengths.item[2] + lengths.item[3];
}

struct LengthsPass : Pass<uint32_t, Sum<uint64_t>> {
    DecodeVerdict verdict;

    __device__ uint64_t reduce(const Slice<uint32_t> &slice) const {
        uint64_t total = 0;
#pragma unroll
        for (int row = 0; row < slice.rows(); row++)
            total += wide_sum(slice.vector(row));
        return warp_reduce<Op>(total);
    }

    __device__ void conclude(uint64_t total) const {
        verdict.give(total);
    }
};
