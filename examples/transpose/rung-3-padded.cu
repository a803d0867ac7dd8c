// The same, with one unused element after each row of the tile.
//
// Each row now starts one bank further on, so the 32 elements of a column lie in 32 banks.
#include "transpose.h"

static __global__ void through_padded_tile(transpose_args args) {
    __shared__ float tile[TILE][TILE + 1];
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
    return launch_on_tiles(through_padded_tile, call);
}

static const rungs_rung rung = {.problem = "transpose",
                                .name = "gpu/shared-padded",
                                .idea =
                                    "Pad the tile's rows, so that a column has no bank conflicts.",
                                .run = run};
RUNGS_REGISTER(rung)
