// A ranked tile, put in the order of its digits in shared memory. Keys that are neighbours there
// are mostly neighbours in the output too.
#pragma once

#include "gpu/sort/ranked_tile.cuh"

namespace {

// It belongs in shared memory, and the whole block calls its functions.
struct SortedTile {
    key_bits keys[TILE];
    uint32_t values[TILE];
    uint32_t starts[DIGITS]; // where each digit's keys start here
    uint32_t moves[DIGITS];  // and how much further on they go in the output

    __device__ void fill(const RankedTile &tile, const uint32_t *all_values) {
        starts[threadIdx.x] = sum_before(tile.total);
        __syncthreads();
#pragma unroll
        for (int row = 0; row < ROWS; row++)
            if (tile.has(row)) {
                const uint32_t i = starts[tile.digit(row)] + tile.ranks[row];
                keys[i] = tile.keys[row];
                if (all_values)
                    values[i] = all_values[tile.start + tile.index(row)];
            }
    }

    // Thread d says where the tile's keys of digit d start in the output.
    __device__ void write(const RankedTile &tile, Columns to, uint32_t start_in_output) {
        moves[threadIdx.x] = start_in_output - starts[threadIdx.x];
        __syncthreads();
        for (int i = threadIdx.x; i < tile.length; i += DIGITS) {
            const uint32_t place = i + moves[digit_of(keys[i], tile.shift, DIGIT_BITS)];
            to.keys[place] = keys[i];
            if (to.values)
                to.values[place] = values[i];
        }
    }
};

} // namespace
