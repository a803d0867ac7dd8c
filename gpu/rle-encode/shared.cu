// The steps of gpu/naive, with the scan in shared memory (gpu/scan/shared.cu).
//
// Work O(n), depth O(log n). The flags and the ranks still make several trips through memory,
// which the problem itself does not ask for.
#include "gpu/rle-encode/steps.cuh"

namespace {

const rungs_rung rung = {
    .problem = "rle-encode",
    .name = "gpu/shared",
    .idea = "Flag the run starts, scan, scatter and subtract, with the scan in shared memory.",
    .work = "O(n)",
    .depth = "O(log n)",
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .refuses = refuses,
    .scratch_bytes = scratch_bytes<shared_scan_sum_u32>,
    .run = run<shared_scan_sum_u32>,
};
RUNGS_REGISTER(rung)

} // namespace
