// Flag, scan and scatter (flag_scan_scatter.cuh), with Blelloch's scan.
//
// Work O(n), depth O(log n). The scan's many strided launches are most of the time.
#include "gpu/compact/flag_scan_scatter.cuh"

namespace {

using Steps = FlagScanScatter<work_efficient_scan_sum_u32>;

const rungs_rung rung = {
    .problem = "compact",
    .name = "gpu/work-efficient",
    .variant = RUNGS_VARIANT,
    .idea = "Flag, scan and scatter, with Blelloch's scan.",
    .work = "O(n)",
    .depth = "O(log n)",
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .refuses = Steps::refuses,
    .scratch_bytes = Steps::scratch_bytes,
    .run = Steps::run,
};
RUNGS_REGISTER(rung)

} // namespace
