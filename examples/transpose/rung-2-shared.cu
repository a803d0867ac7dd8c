// The block parks its tile in shared memory, and turns it there.
//
// Now a warp reads a row and writes a row, so both are coalesced. But it reads a column of the
// tile, whose 32 elements all lie in one bank of shared memory, and so are served one at a time.
#include "transpose.h"

static __global__ void through_tile(transpose_args args) {
    __shared__ float tile[TILE][TILE];
    const uint64_t top = tile_top(args), left = tile_left(args);
    const int x = threadIdx.x;
    for (int y = threadIdx.y; y < TILE; y += ROWS_AT_ONCE)
        if (top + y < args.rows && left + x < args.columns)
            tile[y][x] = args.in[(top + y) * args.columns + left + x];
    __syncthreads();
    for (int y = threadIdx.y; y < TILE; y += ROWS_AT_ONCE)
        if (left + y < args.columns && top + x < args.rows)
            args.out[(left + y) * args.rows + top + x] = tile[x][y];
}

static rungs_status run(const rungs_call *call) {
    return launch_on_tiles(through_tile, call);
}

static const rungs_rung rung = {
    .problem = "transpose",
    .name = "gpu/shared",
    .idea = "Turn a tile in shared memory, so that reads and writes are coalesced.",
    .run = run};
RUNGS_REGISTER(rung)
