// Scans that start afresh with each segment.
#pragma once

#include "gpu/device/warp.cuh"

// What later elements need to know of some earlier ones: the total of the segment that is still
// open after them, and whether it began among them. Combining these is associative, so a segmented
// scan is an ordinary scan with this as its operator.
template <class Op>
struct Segmented {
    using type = Segmented;
    static constexpr bool COMMUTES = false;
    typename Op::type open;
    uint32_t restarts;

    __device__ static Segmented identity() { return {Op::identity(), false}; }
    __device__ static Segmented combine(Segmented earlier, Segmented later) {
        return {later.restarts ? later.open : Op::combine(earlier.open, later.open),
                earlier.restarts | later.restarts};
    }
};

// An inclusive scan in which a lane whose bit is set in `heads` takes in none before it. It needs
// half the shuffles of a scan with Segmented<Op>.
template <class Op, class T = typename Op::type>
__device__ T warp_scan_within_segments(T value, unsigned heads) {
    const int reach = __clz((heads | 1) << (WARP - 1 - lane_index()));
#pragma unroll
    for (int distance = 1; distance < WARP; distance *= 2) {
        const T earlier = from_lane_below(value, distance);
        if (distance <= reach)
            value = Op::combine(earlier, value);
    }
    return value;
}
