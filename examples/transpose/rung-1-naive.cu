// Each thread copies its elements straight across.
//
// A warp reads 32 neighbours in a row, which is one request to memory. It then writes them down a
// column, into 32 different sectors, and uses only 4 of the 32 bytes of each.
#include "transpose.h"

static __global__ void straight_across(transpose_args args) {
    const uint64_t top = tile_top(args), column = tile_left(args) + threadIdx.x;
    for (int y = threadIdx.y; y < TILE; y += ROWS_AT_ONCE)
        if (top + y < args.rows && column < args.columns)
            args.out[column * args.rows + top + y] = args.in[(top + y) * args.columns + column];
}

static rungs_status run(const rungs_call *call) {
    return launch_on_tiles(straight_across, call);
}

static const rungs_rung rung = {
    .problem = "transpose",
    .name = "gpu/naive",
    .idea = "Read along a row and write down a column, so the writes are scattered.",
    .run = run};
RUNGS_REGISTER(rung)
