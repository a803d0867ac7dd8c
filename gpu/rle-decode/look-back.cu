// gpu/shared with the widening, the scan and the verdict fused into one look-back pass over the
// lengths. The expansion stays a kernel of its own, split by position: fused too, it would give a
// huge run to a single block.
//
// Work O(n log block); the depth is O(tiles) at worst. The expansion is now most of the time.
#include "gpu/passes/look_back.cuh"
#include "gpu/rle-decode/ends_pass.cuh"
#include "gpu/rle-decode/tiles.cuh"

namespace {

struct Layout {
    uint64_t *ends;
    LookBack<EndsPass> look_back;

    Layout(Scratch &scratch, const rungs_call *call)
        : ends(scratch.take<uint64_t>(call->rle_decode.runs)),
          look_back(scratch, call, call->rle_decode.runs) {}
};

size_t scratch_bytes(const rungs_call *call) {
    return scratch_bytes_of<Layout>(call);
}

rungs_status run(const rungs_call *call) {
    const rungs_rle_decode_args &args = call->rle_decode;
    Scratch scratch(call->scratch);
    Layout layout(scratch, call);
    if (rungs_status failed =
            layout.look_back.run({{{args.lengths, args.runs}, verdict_of(args)}, layout.ends}))
        return failed;
    return expand_in_tiles(call, layout.ends);
}

const rungs_rung rung = {
    .problem = "rle-decode",
    .name = "gpu/look-back",
    .idea = "One look-back pass finds every run's end; tiles of the output are then expanded.",
    .work = "O(n log block)",
    .depth = "O(tiles) at worst",
    .knobs = LOOK_BACK_KNOBS,
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
