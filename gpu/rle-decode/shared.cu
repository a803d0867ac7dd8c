// The scan in shared memory finds the ends, and each block stages its tile's runs in shared memory
// (tiles.cuh).
//
// Work O(n log block), depth O(log runs). Each byte is still searched for and stored on its own.
#include "gpu/rle-decode/tiles.cuh"

namespace {

using Ends = ScannedEnds<shared_scan_sum_u64>;

rungs_status run(const rungs_call *call) {
    Scratch scratch(call->scratch);
    return expand_in_tiles(call, Ends(scratch, call).find());
}

const rungs_rung rung = {
    .problem = "rle-decode",
    .name = "gpu/shared",
    .idea = "Each block stages its output tile's runs in shared memory, and searches there.",
    .work = "O(n log block)",
    .depth = "O(log runs)",
    .knobs = {RUNGS_KNOB_BLOCK(128)},
    .scratch_bytes = Ends::scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
