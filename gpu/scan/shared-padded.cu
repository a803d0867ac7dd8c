// gpu/shared with a gap after every row of banks, so that a stride which is a power of two lands
// each lane in a bank of its own.
//
// Work O(n), depth O(log n). What remains is a barrier for every level of the tree, with most of
// the block idle at most of them.
#include "gpu/scan/tree.cuh"

namespace {

struct Padded {
    static constexpr unsigned ROW = 32 * 4 / sizeof(elem); // elements across the 32 banks

    // The second gap is for strides longer than a row, at which the first ones add up to a row.
    __host__ __device__ static unsigned slot(unsigned i) { return i + i / ROW + i / (ROW * ROW); }
};

const rungs_rung rung = {
    .problem = "scan",
    .name = "gpu/shared-padded",
    .variant = RUNGS_VARIANT,
    .idea = "Pad the shared array, so that the tree's strides cause no bank conflicts.",
    .work = "O(n)",
    .depth = "O(log n)",
    .flags = RUNGS_IN_PLACE,
    .knobs = {RUNGS_KNOB_BLOCK(128)},
    .scratch_bytes = levels_scratch_bytes<TreeTiles<Padded>>,
    .run = scan_in_levels<TreeTiles<Padded>>,
};
RUNGS_REGISTER(rung)

} // namespace
