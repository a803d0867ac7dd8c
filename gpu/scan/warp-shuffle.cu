// A hierarchy that matches the hardware: lanes scan by shuffling registers, warps exchange only
// their totals through shared memory, and tiles are scanned recursively.
//
// Work O(n), depth O(log n). With one barrier a tile it runs at memory speed, but it makes two
// trips through memory, and so cannot pass half the ceiling.
#include "gpu/scan/recursion.cuh"

namespace {

constexpr int ITEMS = 4; // for each thread, so a warp has four rows of 32

// Hillis and Steele's scan across a warp's registers. The two shuffles are __shfl_up_sync and
// __shfl_sync, repeated for each word of an element.
__device__ Scanned<elem> scan_lanes(elem value) {
    for (int distance = 1; distance < WARP; distance *= 2) {
        const elem earlier = from_lane_below(value, distance);
        if (lane_index() >= distance)
            value = combine(earlier, value);
    }
    const elem before = from_lane_below(value, 1), total = from_lane(value, WARP - 1);
    return {lane_index() > 0 ? before : identity(), total};
}

__global__ __launch_bounds__(1024) void scan_tile(const elem *in, elem *out, uint64_t n,
                                                  rungs_scan_kind kind, elem *totals) {
    __shared__ elem warp_totals[MAX_WARPS];
    const uint64_t first = thread_index() / WARP * WARP * ITEMS + lane_index();
    elem own[ITEMS], so_far = identity();
    for (int row = 0; row < ITEMS; row++)
        own[row] = first + row * WARP < n ? in[first + row * WARP] : identity();
#pragma unroll
    for (int row = 0; row < ITEMS; row++) {
        const Scanned<elem> in_row = scan_lanes(own[row]);
        const elem before = combine(so_far, in_row.before);
        own[row] = kind == RUNGS_EXCLUSIVE ? before : combine(before, own[row]);
        so_far = combine(so_far, in_row.total);
    }

    // Every warp scans all the warps' totals, which saves a second barrier.
    if (lane_index() == 0)
        warp_totals[warp_index()] = so_far;
    __syncthreads();
    const Scanned<elem> warps =
        scan_lanes(lane_index() < warp_count() ? warp_totals[lane_index()] : identity());
    const elem before_warp = from_lane(warps.before, warp_index());
    if (threadIdx.x == 0)
        totals[blockIdx.x] = warps.total;
    for (int row = 0; row < ITEMS; row++)
        if (first + row * WARP < n)
            out[first + row * WARP] = combine(before_warp, own[row]);
}

rungs_status run(const rungs_call *call) {
    const int block = rungs_knob_value(call, "block");
    return scan_in_tiles<ITEMS>(call, {scan_tile, block, 0});
}

const rungs_rung rung = {
    .problem = "scan",
    .name = "gpu/warp-shuffle",
    .variant = RUNGS_VARIANT,
    .idea = "Warps scan in registers with shuffles, and share only their totals.",
    .work = "O(n)",
    .depth = "O(log n)",
    .flags = RUNGS_IN_PLACE,
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .scratch_bytes = scratch_bytes<ITEMS>,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
