// The library's encoder (gpu/lines/encoding.cuh). Tiles arrive in shared memory by coalesced
// copies, a thread packs each line from its registers, and a decoupled look-back finds where the
// tile's records go. A cheap screen (suites/bdi/screen.h) skips most of the encodings that would
// fail.
//
// Work O(n), in one trip through memory. Testing the encodings takes nearly as long as that trip.
#include "gpu/bdi-encode/library.cuh"

namespace {

size_t scratch_bytes(const rungs_call *call) {
    return encode_scratch_bytes(call->bdi_encode.n, tuning_of(call));
}

rungs_status run(const rungs_call *call) {
    return encode_in_one_pass(call->bdi_encode, tuning_of(call), call->scratch, call->stream);
}

const rungs_rung rung = {
    .problem = "bdi-encode",
    .name = "gpu/tuned",
    .idea = "One pass: pack each tile in shared memory, and look back for its place in the stream.",
    .work = "O(n)",
    .depth = "O(n / threads)",
    .knobs = ENCODE_KNOBS,
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
