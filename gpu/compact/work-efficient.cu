// The steps of gpu/naive, with Blelloch's scan (gpu/scan/work-efficient.cu).
//
// Work O(n), depth O(log n). The scan's many strided launches are most of the time.
#include "gpu/compact/three_steps.cuh"

namespace {

rungs_status run(const rungs_call *call) {
    return TYPED(flag_scan_scatter)(work_efficient_scan_sum_u32, call);
}

const rungs_rung rung = {
    .problem = "compact",
    .name = "gpu/work-efficient",
    .variant = RUNGS_VARIANT,
    .idea = "Flag, scan and scatter, with Blelloch's scan.",
    .work = "O(n)",
    .depth = "O(log n)",
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .refuses = steps_refuse,
    .scratch_bytes = scratch_for_steps<work_efficient_scan_sum_u32>,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
