// Flag, scan, scatter and subtract (steps.cuh), with Hillis and Steele's scan (gpu/scan/naive.cu).
//
// Work O(n log n), depth O(log n). The scan's log n trips through memory are nearly all of the
// time.
#include "gpu/rle-encode/steps.cuh"

namespace {

const rungs_rung rung = {
    .problem = "rle-encode",
    .name = "gpu/naive",
    .idea = "Flag the run starts, scan, scatter and subtract, with Hillis and Steele's scan.",
    .work = "O(n log n)",
    .depth = "O(log n)",
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .refuses = refuses,
    .scratch_bytes = scratch_bytes<naive_scan_sum_u32>,
    .run = run<naive_scan_sum_u32>,
};
RUNGS_REGISTER(rung)

} // namespace
