// Flag the run starts, scan, scatter and subtract (flag_scan_subtract.cuh), with Blelloch's scan.
//
// Work O(n), depth O(log n). The scan's many strided launches are most of the time.
#include "gpu/rle-encode/flag_scan_subtract.cuh"

namespace {

using Steps = FlagScanSubtract<work_efficient_scan_sum_u32>;

const rungs_rung rung = {
    .problem = "rle-encode",
    .name = "gpu/work-efficient",
    .idea = "Flag the run starts, scan, scatter and subtract, with Blelloch's scan.",
    .work = "O(n)",
    .depth = "O(log n)",
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .refuses = Steps::refuses,
    .scratch_bytes = Steps::scratch_bytes,
    .run = Steps::run,
};
RUNGS_REGISTER(rung)

} // namespace
