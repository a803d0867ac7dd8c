// The steps of gpu/naive, with Blelloch's scan (gpu/scan/work-efficient.cu).
//
// Work O(n), depth O(log n). The scan's many strided launches are most of the time.
#include "gpu/rle-encode/steps.cuh"

namespace {

const rungs_rung rung = {
    .problem = "rle-encode",
    .name = "gpu/work-efficient",
    .idea = "Flag the run starts, scan, scatter and subtract, with Blelloch's scan.",
    .work = "O(n)",
    .depth = "O(log n)",
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .refuses = refuses,
    .scratch_bytes = scratch_bytes<work_efficient_scan_sum_u32>,
    .run = run<work_efficient_scan_sum_u32>,
};
RUNGS_REGISTER(rung)

} // namespace
