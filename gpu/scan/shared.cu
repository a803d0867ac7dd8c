// Blelloch's scan again, but each block does its tile's whole tree in shared memory (tree.cuh),
// and the tiles' totals are scanned recursively (levels.cuh).
//
// Work O(n), depth O(log n). Global memory is read and written only twice. The tree's strides are
// powers of two, so a warp's accesses pile up in a few of the 32 banks and go one at a time.
#include "gpu/scan/tree.cuh"

namespace {

struct SideBySide {
    __host__ __device__ static unsigned slot(unsigned i) { return i; }
};

} // namespace

extern OFFERED const rungs_rung TYPED(shared_scan) = {
    .problem = "scan",
    .name = "gpu/shared",
    .variant = RUNGS_VARIANT,
    .idea = "Each block scans a tile in shared memory; the tiles' totals are scanned recursively.",
    .work = "O(n)",
    .depth = "O(log n)",
    .flags = RUNGS_IN_PLACE,
    .knobs = {RUNGS_KNOB_BLOCK(128)},
    .scratch_bytes = levels_scratch_bytes<TreeTiles<SideBySide>>,
    .run = scan_in_levels<TreeTiles<SideBySide>>,
};
RUNGS_REGISTER(TYPED(shared_scan))
