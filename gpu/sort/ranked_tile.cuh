// A tile of keys, each with its rank: how many keys before it in the tile have the same digit.
// A block has a thread for each digit, and each warp holds a slice of the tile, in rows of 32.
#pragma once

#include "gpu/sort/columns.cuh"
#include "gpu/sort/digits.cuh"

namespace {

constexpr int PASSES = KEY_BITS / DIGIT_BITS;
constexpr int ROWS = 64 / sizeof(key_bits), TILE = DIGITS * ROWS;

struct RankedTile {
    const int shift;
    const uint64_t start;
    const int length;
    key_bits keys[ROWS];
    uint32_t ranks[ROWS];
    uint32_t total = 0; // in thread d, the number of keys with digit d

    __device__ int index(int row) const {
        return (warp_index() * ROWS + row) * WARP + lane_index();
    }
    __device__ bool has(int row) const { return index(row) < length; }
    __device__ unsigned digit(int row) const { return digit_of(keys[row], shift, DIGIT_BITS); }

    __device__ RankedTile(const key_bits *all, uint64_t n, uint64_t tile, int pass)
        : shift(pass * DIGIT_BITS), start(tile * TILE), length(min_u64(TILE, n - start)) {
        constexpr int WARPS = DIGITS / WARP;
        __shared__ uint32_t counts[WARPS][DIGITS];
        for (int row = 0; row < ROWS; row++)
            keys[row] = has(row) ? all[start + index(row)] : 0;
        for (int warp = 0; warp < WARPS; warp++)
            counts[warp][threadIdx.x] = 0;
        __syncthreads();

        // First within the slice: a key comes after those of earlier rows and of lower lanes.
        uint32_t *so_far = counts[warp_index()];
#pragma unroll
        for (int row = 0; row < ROWS; row++) {
            const unsigned alike = lanes_alike(digit(row)) & __ballot_sync(ALL_LANES, has(row));
            ranks[row] = so_far[digit(row)] + __popc(alike & lanes_below());
            __syncwarp();
            if (alike >> lane_index() == 1) // the last of them
                so_far[digit(row)] = ranks[row] + 1;
            __syncwarp();
        }
        __syncthreads();

        // Then thread d scans the slices' counts of digit d.
        for (int warp = 0; warp < WARPS; warp++) {
            const uint32_t count = counts[warp][threadIdx.x];
            counts[warp][threadIdx.x] = total;
            total += count;
        }
        __syncthreads();
        for (int row = 0; row < ROWS; row++)
            ranks[row] += so_far[digit(row)];
    }
};

} // namespace
