// Flag the run starts, scan, scatter and subtract (flag_scan_subtract.cuh), with the scan in
// shared memory.
//
// Work O(n), depth O(log n). The flags and the ranks still make several trips through memory,
// which the problem itself does not ask for.
#include "gpu/rle-encode/flag_scan_subtract.cuh"

namespace {

using Steps = FlagScanSubtract<shared_scan_sum_u32>;

const rungs_rung rung = {
    .problem = "rle-encode",
    .name = "gpu/shared",
    .idea = "Flag the run starts, scan, scatter and subtract, with the scan in shared memory.",
    .work = "O(n)",
    .depth = "O(log n)",
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .refuses = Steps::refuses,
    .scratch_bytes = Steps::scratch_bytes,
    .run = Steps::run,
};
RUNGS_REGISTER(rung)

} // namespace
