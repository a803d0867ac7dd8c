// A pass (gpu/passes/pass.cuh) that writes where each run ends in the output.
#pragma once

#include "gpu/rle-decode/lengths_pass.cuh"

struct EndsPass : LengthsPass {
    uint64_t *ends;

    __device__ void finish(const Slice<uint32_t> &slice, uint64_t before, uint64_t) const {
        for (int i = lane_index(); i < slice.rows() * slice.ROW_ITEMS; i += WARP) {
            uint64_t end = before + warp_inclusive_scan<Op>(uint64_t{slice.items[i]});
            if (i < slice.count)
                ends[slice.first + i] = end;
            before = from_lane(end, WARP - 1);
        }
    }
};
