// A warp's segmented scan, where each lane has a run of neighbouring items. A lane goes through
// them twice: to total those after its last head, and once the lanes have met, to make its results.
// A head is the first item of a segment, and has a bit in `heads`.
#pragma once

#include "gpu/device/operator.cuh"
#include "gpu/device/segmented.cuh"

namespace {

using Working = WorkingOp::type;
using Open = Segmented<CarryOp>;

template <int COUNT>
__device__ Working fold_within_segments(Working open, const elem (&items)[COUNT], uint32_t heads) {
#pragma unroll
    for (int k = 0; k < COUNT; k++)
        open =
            heads >> k & 1 ? to_working(items[k]) : WorkingOp::combine(open, to_working(items[k]));
    return open;
}

template <int COUNT>
__device__ Working scan_within_segments(Working open, elem (&items)[COUNT], uint32_t heads,
                                        rungs_scan_kind kind) {
#pragma unroll
    for (int k = 0; k < COUNT; k++) {
        const bool is_head = heads >> k & 1;
        const elem before = is_head ? of_nothing() : from_working(open);
        open = is_head ? to_working(items[k]) : WorkingOp::combine(open, to_working(items[k]));
        items[k] = kind == RUNGS_EXCLUSIVE ? before : from_working(open);
    }
    return open;
}

struct MetLanes {
    Working before_lane; // the part of the lane's first segment that is not its own
    Open of_warp;
};

__device__ inline MetLanes meet_lanes(Working open, bool has_head, carry before_warp) {
    const unsigned heads = __ballot_sync(ALL_LANES, has_head);
    const Working inclusive = warp_scan_within_segments<WorkingOp>(open, heads);
    const Working in_warp = from_lane_below(inclusive, 1),
                  outside = to_working(narrow(before_warp));
    return {lane_index() == 0       ? outside
            : heads & lanes_below() ? in_warp
                                    : WorkingOp::combine(outside, in_warp),
            {widen(from_working(from_lane(inclusive, WARP - 1))), heads != 0}};
}

} // namespace
