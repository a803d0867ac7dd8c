// Flag, scan and scatter fused into one trip through memory: a block packs its tile
// (compact_pass.cuh), and looks back for the number kept before it (gpu/passes/look_back.cuh).
//
// Work O(n); the depth is O(tiles) at worst. While a block looks back, it has no loads in flight.
#include "gpu/compact/compact_pass.cuh"
#include "gpu/passes/look_back.cuh"

namespace {

size_t scratch_bytes(const rungs_call *call) {
    return scratch_bytes_of<LookBack<CompactPass>>(call, call->compact.n);
}

rungs_status run(const rungs_call *call) {
    const rungs_compact_args &args = call->compact;
    Scratch scratch(call->scratch);
    return LookBack<CompactPass>(scratch, call, args.n)
        .run({{static_cast<const elem *>(args.in), args.n},
              static_cast<elem *>(args.out),
              args.kept});
}

const rungs_rung rung = {
    .problem = "compact",
    .name = "gpu/look-back",
    .variant = RUNGS_VARIANT,
    .idea = "One pass: warps vote and pack in shared memory, and look back for where to write.",
    .work = "O(n)",
    .depth = "O(tiles) at worst",
    .knobs = LOOK_BACK_KNOBS,
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
