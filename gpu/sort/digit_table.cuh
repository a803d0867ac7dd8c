// The histogram and the scan of a pass. The table holds every tile's count of digit 0, then every
// tile's count of digit 1, and so on. That is the order of the output, so one scan of the whole
// table says where each tile's keys of each digit end.
#pragma once

#include "gpu/scan/borrowed.cuh"
#include "gpu/sort/ranked_tile.cuh"

// clang-format off
#define DIGIT_KNOBS {{"block", "threads in a block, which has one for each digit", "256", "256"}}
// clang-format on

namespace {

// Thread d looks after its tile's entry for digit d.
__device__ uint64_t own_entry() {
    return uint64_t{threadIdx.x} * gridDim.x + blockIdx.x;
}

__global__ void count_digits(const key_bits *keys, uint64_t n, int pass, uint32_t *table) {
    __shared__ uint32_t counts[DIGITS];
    counts[threadIdx.x] = 0;
    __syncthreads();
#pragma unroll
    for (int row = 0; row < ROWS; row++)
        if (const uint64_t i = uint64_t{blockIdx.x} * TILE + row * DIGITS + threadIdx.x; i < n)
            atomicAdd(&counts[digit_of(keys[i], pass * DIGIT_BITS, DIGIT_BITS)], 1);
    __syncthreads();
    table[own_entry()] = counts[threadIdx.x];
}

struct TablePasses : Passes {
    const unsigned tiles;
    uint32_t *const counts, *const ends;
    BorrowedScan scan;

    TablePasses(Scratch &scratch, const rungs_call *call)
        : Passes(scratch, call), tiles(blocks_for(n, TILE)),
          counts(scratch.take<uint32_t>(tiles * DIGITS)),
          ends(scratch.take<uint32_t>(tiles * DIGITS)),
          scan(scratch, shared_scan_sum_u32, call, tiles * DIGITS) {}

    static size_t scratch_bytes(const rungs_call *call) {
        return scratch_bytes_of<TablePasses>(call);
    }
};

template <void scatter(Columns from, Columns to, uint64_t n, int pass, const uint32_t *ends)>
rungs_status sort_by_tables(const rungs_call *call) {
    Scratch scratch(call->scratch);
    TablePasses work(scratch, call);
    for (int pass = 0; pass < PASSES; pass++) {
        const Columns from = work.from(pass), to = work.to(pass);
        count_digits<<<work.tiles, DIGITS, 0, call->stream>>>(from.keys, work.n, pass, work.counts);
        work.scan.run(work.counts, work.ends);
        scatter<<<work.tiles, DIGITS, 0, call->stream>>>(from, to, work.n, pass, work.ends);
    }
    return launch_status();
}

} // namespace
