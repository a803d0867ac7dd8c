// One trip through memory. Each block reduces its tile, learns what comes before it by looking
// back at the other blocks' posted totals (gpu/passes/look_back.cuh), and scans it (scan_pass.cuh).
//
// Work O(n); the depth is O(tiles) at worst, and a few steps in practice. While a block looks
// back, it has no loads in flight.
#include "gpu/passes/look_back.cuh"
#include "gpu/scan/scan_pass.cuh"

namespace {

size_t scratch_bytes(const rungs_call *call) {
    return scratch_bytes_of<LookBack<ScanPass>>(call, call->scan.n);
}

rungs_status run(const rungs_call *call) {
    const rungs_scan_args &scan = call->scan;
    Scratch scratch(call->scratch);
    return LookBack<ScanPass>(scratch, call, scan.n)
        .run({{static_cast<const elem *>(scan.in), scan.n},
              static_cast<elem *>(scan.out),
              scan.kind});
}

const rungs_rung rung = {
    .problem = "scan",
    .name = "gpu/look-back",
    .variant = RUNGS_VARIANT,
    .idea =
        "One pass: each tile posts its total, and looks back over earlier tiles for its prefix.",
    .work = "O(n)",
    .depth = "O(tiles) at worst",
    .flags = RUNGS_IN_PLACE,
    .knobs = LOOK_BACK_KNOBS,
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
