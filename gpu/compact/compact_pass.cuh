// Compaction as a pass (gpu/passes/pass.cuh). The flags are a warp's vote and the ranks a count of
// its bits, so neither ever reaches memory.
#pragma once

#include "core/element.h"
#include "gpu/passes/pass.cuh"

namespace {

struct CompactPass : Pass<elem, Sum<uint64_t>> {
    static constexpr bool TAKES_LEAD = true; // of zeros, which are not kept

    elem *out;
    uint64_t *kept;

    // Packs the slice in place while counting, so that finishing is a plain copy.
    __device__ uint64_t reduce(const Slice<elem> &slice) const {
        int packed = 0;
#pragma unroll
        for (int row = 0; row < slice.rows(); row++) {
            elem values[Vector<elem>::SIZE];
#pragma unroll
            for (int k = 0; k < Vector<elem>::SIZE; k++)
                values[k] = slice.items[row * slice.ROW_ITEMS + k * WARP + lane_index()];
            __syncwarp();
#pragma unroll
            for (elem value : values) {
                unsigned keepers = __ballot_sync(ALL_LANES, value != 0);
                if (value != 0)
                    slice.items[packed + __popc(keepers & lanes_below())] = value;
                packed += __popc(keepers);
            }
        }
        return packed;
    }

    // Starts a few lanes early, so that each of the warp's stores is an aligned line.
    __device__ void finish(const Slice<elem> &slice, uint64_t before, uint64_t own) const {
        constexpr int TOGETHER = 4;
        const int count = static_cast<int>(own);
        const int early = reinterpret_cast<uintptr_t>(out + before) / sizeof(elem) % WARP;
        const elem *from = slice.items + lane_index() - early;
        elem *to = out + before + lane_index() - early;
#pragma unroll 1
        for (int done = -early; done < count;
             done += TOGETHER * WARP, from += TOGETHER * WARP, to += TOGETHER * WARP) {
            auto is_kept = [&](int k) {
                return static_cast<unsigned>(done + k * WARP + lane_index()) < count;
            };
            elem values[TOGETHER];
#pragma unroll
            for (int k = 0; k < TOGETHER; k++)
                if (is_kept(k))
                    values[k] = from[k * WARP];
#pragma unroll
            for (int k = 0; k < TOGETHER; k++)
                if (is_kept(k))
                    to[k * WARP] = values[k];
        }
    }

    __device__ void conclude(uint64_t total) const {
        *kept = total;
    }
};

} // namespace
