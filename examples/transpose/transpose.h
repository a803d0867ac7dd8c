/* A lesson in coalescing: out[column][row] = in[row][column], for a matrix of floats.
 *
 *     rungs demo --plugin examples/transpose --source
 *
 * The folder is one plugin, and its rungs climb in the order of their files' names. Without CUDA,
 * --plugin examples/transpose/problem.c gives the problem and its CPU rung. */
#ifndef TRANSPOSE_H
#define TRANSPOSE_H

#include "rungs_problem.h"

typedef struct transpose_args {
    const float *in;
    float *out;
    uint64_t rows, columns; /* of `in` */
} transpose_args;

#ifdef __CUDACC__
/* A block of TILE x ROWS_AT_ONCE threads moves a square of TILE x TILE elements. */
constexpr int TILE = 32, ROWS_AT_ONCE = 8;

__device__ inline uint64_t tile_top(const transpose_args &args) {
    return blockIdx.x / ((args.columns + TILE - 1) / TILE) * TILE;
}

__device__ inline uint64_t tile_left(const transpose_args &args) {
    return blockIdx.x % ((args.columns + TILE - 1) / TILE) * TILE;
}

static inline rungs_status launch_on_tiles(void (*kernel)(transpose_args), const rungs_call *call) {
    const transpose_args args = *RUNGS_ARGUMENTS(transpose_args, call);
    uint64_t tiles = ((args.rows + TILE - 1) / TILE) * ((args.columns + TILE - 1) / TILE);
    if (tiles)
        kernel<<<tiles, dim3(TILE, ROWS_AT_ONCE), 0, call->stream>>>(args);
    return cudaGetLastError() == cudaSuccess ? RUNGS_OK : RUNGS_DEVICE_ERROR;
}
#endif

#endif
