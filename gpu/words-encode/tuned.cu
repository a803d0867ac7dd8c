// The library's encoder (gpu/lines/encoding.cuh). A thread codes each line as in gpu/naive, but
// only once: tiles arrive in shared memory by coalesced copies, are packed there, and a decoupled
// look-back finds where their records go.
//
// Work O(n), in one trip through memory. Integer instructions limit it.
#include "gpu/words-encode/library.cuh"

namespace {

size_t scratch_bytes(const rungs_call *call) {
    return CODEC_NAME(, _scratch_bytes)(RUNGS_ARGUMENTS(line_encode_args, call)->n,
                                        tuning_of(call));
}

rungs_status run(const rungs_call *call) {
    return CODEC_NAME(, _encode_in_one_pass)(*RUNGS_ARGUMENTS(line_encode_args, call),
                                             tuning_of(call), call->scratch, call->stream);
}

const rungs_rung rung = {
    .problem = RUNGS_VARIANT "-encode",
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
