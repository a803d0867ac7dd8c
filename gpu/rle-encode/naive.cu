// Flag the run starts, scan, scatter and subtract (flag_scan_subtract.cuh), with Hillis and
// Steele's scan.
//
// Work O(n log n), depth O(log n). The scan's log n trips through memory are nearly all of the
// time.
#include "gpu/rle-encode/flag_scan_subtract.cuh"

namespace {

using Steps = FlagScanSubtract<naive_scan_sum_u32>;

const rungs_rung rung = {
    .problem = "rle-encode",
    .name = "gpu/naive",
    .idea = "Flag the run starts, scan, scatter and subtract, with Hillis and Steele's scan.",
    .work = "O(n log n)",
    .depth = "O(log n)",
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .refuses = Steps::refuses,
    .scratch_bytes = Steps::scratch_bytes,
    .run = Steps::run,
};
RUNGS_REGISTER(rung)

} // namespace
