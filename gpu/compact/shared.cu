// Flag, scan and scatter (flag_scan_scatter.cuh), with the scan in shared memory.
//
// Work O(n), depth O(log n). The flags and the ranks still make several trips through memory,
// which the problem itself does not ask for.
#include "gpu/compact/flag_scan_scatter.cuh"

namespace {

using Steps = FlagScanScatter<shared_scan_sum_u32>;

const rungs_rung rung = {
    .problem = "compact",
    .name = "gpu/shared",
    .variant = RUNGS_VARIANT,
    .idea = "Flag, scan and scatter, with the scan in shared memory.",
    .work = "O(n)",
    .depth = "O(log n)",
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .refuses = Steps::refuses,
    .scratch_bytes = Steps::scratch_bytes,
    .run = Steps::run,
};
RUNGS_REGISTER(rung)

} // namespace
