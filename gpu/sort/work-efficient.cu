// Eight bits a pass, so 32-bit keys take four passes instead of 32. A pass counts each tile's
// digits, scans the counts (digit_table.cuh), and scatters. A key's place is where its tile's keys
// of that digit start, plus its rank among them (ranked_tile.cuh).
//
// Work O(dn) and depth O(d log n), for keys of d bytes. A warp's 32 keys go to about 30 different
// places, so each write uses four bytes of a 32-byte sector.
#include "gpu/sort/digit_table.cuh"

namespace {

__global__ void scatter(Columns from, Columns to, uint64_t n, int pass, const uint32_t *ends) {
    __shared__ uint32_t starts[DIGITS];
    const RankedTile tile(from.keys, n, blockIdx.x, pass);
    starts[threadIdx.x] = ends[own_entry()] - tile.total;
    __syncthreads();

#pragma unroll
    for (int row = 0; row < ROWS; row++)
        if (tile.has(row)) {
            const uint32_t place = starts[tile.digit(row)] + tile.ranks[row];
            to.keys[place] = tile.keys[row];
            if (from.values)
                to.values[place] = from.values[tile.start + tile.index(row)];
        }
}

const rungs_rung rung = {
    .problem = "sort",
    .name = "gpu/work-efficient",
    .variant = RUNGS_VARIANT,
    .idea = "Eight bits a pass: count each tile's digits, scan the counts, and scatter.",
    .work = "O(dn)",
    .depth = "O(d log n)",
    .knobs = DIGIT_KNOBS,
    .refuses = Passes::refuses,
    .scratch_bytes = TablePasses::scratch_bytes,
    .run = sort_by_tables<scatter>,
};
RUNGS_REGISTER(rung)

} // namespace
