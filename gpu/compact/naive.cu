// Flag, scan and scatter (flag_scan_scatter.cuh), with Hillis and Steele's scan.
//
// Work O(n log n), depth O(log n). The scan's log n trips through memory are nearly all of the
// time.
#include "gpu/compact/flag_scan_scatter.cuh"

namespace {

using Steps = FlagScanScatter<naive_scan_sum_u32>;

const rungs_rung rung = {
    .problem = "compact",
    .name = "gpu/naive",
    .variant = RUNGS_VARIANT,
    .idea = "Flag, scan and scatter, with Hillis and Steele's scan.",
    .work = "O(n log n)",
    .depth = "O(log n)",
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .refuses = Steps::refuses,
    .scratch_bytes = Steps::scratch_bytes,
    .run = Steps::run,
};
RUNGS_REGISTER(rung)

} // namespace
