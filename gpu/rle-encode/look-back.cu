// All four steps fused into one trip through memory, with no array of flags: a block finds where
// its tile's runs end (encode_pass.cuh), and looks back (gpu/passes/look_back.cuh) for how many
// ended before it and where the last of them did.
//
// Work O(n); the depth is O(tiles) at worst. While a block looks back, it has no loads in flight.
#include "gpu/passes/look_back.cuh"
#include "gpu/rle-encode/encode_pass.cuh"

namespace {

struct Layout {
    LongRuns long_runs;
    LookBack<EncodePass<uint64_t>> look_back;

    Layout(Scratch &scratch, const rungs_call *call)
        : long_runs(scratch, call->rle_encode.n), look_back(scratch, call, call->rle_encode.n) {}
};

size_t scratch_bytes(const rungs_call *call) {
    return scratch_bytes_of<Layout>(call);
}

rungs_status run(const rungs_call *call) {
    const rungs_rle_encode_args &args = call->rle_encode;
    Scratch scratch(call->scratch);
    Layout layout(scratch, call);
    if (rungs_status failed = layout.long_runs.find(args.in, args.n, call->stream))
        return failed;
    return layout.look_back.run(
        {{args.in, args.n}, args.values, args.lengths, args.runs, layout.long_runs.cuts()});
}

const rungs_rung rung = {
    .problem = "rle-encode",
    .name = "gpu/look-back",
    .idea = "One pass: find run ends 16 bytes at a time, and look back for where to write them.",
    .work = "O(n)",
    .depth = "O(tiles) at worst",
    .knobs = LOOK_BACK_KNOBS,
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
