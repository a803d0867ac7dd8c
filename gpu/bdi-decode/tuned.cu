// The library's decoder (gpu/lines/decoding.cuh): a thread for each line as in gpu/naive, but
// records and lines both pass through shared memory, so that all traffic is coalesced and 16 bytes
// wide.
//
// Work O(n). It is limited by memory.
#include "gpu/bdi-decode/library.cuh"

namespace {

rungs_status run(const rungs_call *call) {
    return decode_staged(call->bdi_decode, rungs_knob_value(call, "block"), call->stream);
}

const rungs_rung rung = {
    .problem = "bdi-decode",
    .name = "gpu/tuned",
    .idea = "Stage records and lines in shared memory, and load the next group while decoding this "
            "one.",
    .work = "O(n)",
    .depth = "O(n / threads)",
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
