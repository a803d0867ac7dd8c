// A hierarchy that matches the hardware: lanes scan by shuffling registers, warps exchange only
// their totals through shared memory, and tiles are scanned recursively (levels.cuh).
//
// Work O(n), depth O(log n). With one barrier a tile it runs at memory speed, but it makes two
// trips through memory, and so cannot pass half the ceiling.
#include "gpu/scan/levels.cuh"

namespace {

constexpr int ROWS = 4; // of 32 elements, for each warp

__global__ __launch_bounds__(1024) void scan_tile_by_warps(const elem *in, elem *out, uint64_t n,
                                                           rungs_scan_kind kind, elem *totals) {
    const uint64_t first = thread_index() / WARP * WARP * ROWS + lane_index();
    elem values[ROWS];
#pragma unroll
    for (int row = 0; row < ROWS; row++)
        values[row] = first + row * WARP < n ? in[first + row * WARP] : identity();

    // Within the warp, a row at a time.
    elem warp_total = identity();
#pragma unroll
    for (int row = 0; row < ROWS; row++) {
        Scanned<elem> in_row = warp_scan<ElemOp>(values[row]);
        elem before = combine(warp_total, in_row.before);
        values[row] = kind == RUNGS_EXCLUSIVE ? before : combine(before, values[row]);
        warp_total = combine(warp_total, in_row.total);
    }

    // Across the warps.
    Scanned<elem> in_tile = scan_across_warps<ElemOp>(warp_total);
    if (threadIdx.x == 0)
        totals[blockIdx.x] = in_tile.total;

#pragma unroll
    for (int row = 0; row < ROWS; row++)
        if (first + row * WARP < n)
            out[first + row * WARP] = combine(in_tile.before, values[row]);
}

struct WarpTiles {
    static constexpr int ITEMS = ROWS;

    template <class... Arguments>
    static void launch(unsigned tiles, int block, cudaStream_t stream, Arguments... arguments) {
        scan_tile_by_warps<<<tiles, block, 0, stream>>>(arguments...);
    }
};

const rungs_rung rung = {
    .problem = "scan",
    .name = "gpu/warp-shuffle",
    .variant = RUNGS_VARIANT,
    .idea = "Warps scan in registers with shuffles, and share only their totals.",
    .work = "O(n)",
    .depth = "O(log n)",
    .flags = RUNGS_IN_PLACE,
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .scratch_bytes = levels_scratch_bytes<WarpTiles>,
    .run = scan_in_levels<WarpTiles>,
};
RUNGS_REGISTER(rung)

} // namespace
