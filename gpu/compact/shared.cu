// The steps of gpu/naive, with the scan in shared memory (gpu/scan/shared.cu).
//
// Work O(n), depth O(log n). The flags and the ranks still make several trips through memory,
// which the problem itself does not ask for.
#include "gpu/compact/three_steps.cuh"

namespace {

rungs_status run(const rungs_call *call) {
    return TYPED(flag_scan_scatter)(shared_scan_sum_u32, call);
}

const rungs_rung rung = {
    .problem = "compact",
    .name = "gpu/shared",
    .variant = RUNGS_VARIANT,
    .idea = "Flag, scan and scatter, with the scan in shared memory.",
    .work = "O(n)",
    .depth = "O(log n)",
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .refuses = steps_refuse,
    .scratch_bytes = scratch_for_steps<shared_scan_sum_u32>,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
