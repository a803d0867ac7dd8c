// The passes of gpu/work-efficient, but a block first sorts its tile by the digit in shared memory
// (sorted_tile.cuh). Neighbouring threads then write to neighbouring places, and the writes
// coalesce.
//
// Work O(dn) and depth O(d log n), for keys of d bytes. Each pass still reads the keys twice: once
// to count them, and once to move them.
#include "gpu/sort/digit_table.cuh"
#include "gpu/sort/sorted_tile.cuh"

namespace {

__global__ void scatter(Columns from, Columns to, uint64_t n, int pass, const uint32_t *ends) {
    __shared__ SortedTile sorted;
    const RankedTile tile(from.keys, n, blockIdx.x, pass);
    sorted.fill(tile, from.values);
    sorted.write(tile, to, ends[own_entry()] - tile.total);
}

const rungs_rung rung = {
    .problem = "sort",
    .name = "gpu/shared",
    .variant = RUNGS_VARIANT,
    .idea = "Sorts each tile in shared memory first, so that its writes coalesce.",
    .work = "O(dn)",
    .depth = "O(d log n)",
    .knobs = DIGIT_KNOBS,
    .refuses = Passes::refuses,
    .scratch_bytes = TablePasses::scratch_bytes,
    .run = sort_by_tables<scatter>,
};
RUNGS_REGISTER(rung)

} // namespace
