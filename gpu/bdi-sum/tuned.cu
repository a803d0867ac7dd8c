// The library's sum of a stream (library.cu). Records arrive in shared memory by wide copies, ahead
// of their use, and are summed without their lines being rebuilt.
//
// Work O(n). At best it gains the stream's compression ratio over gpu/raw. On data that does not
// compress it loses, since the stream is then longer than the data.
#include "gpu/bdi-sum/library.cuh"

namespace {

rungs_status run(const rungs_call *call) {
    return sum_staged(call->bdi_sum, rungs_knob_value(call, "block"), call->stream);
}

const rungs_rung rung = {
    .problem = "bdi-sum",
    .name = "gpu/tuned",
    .idea =
        "Read only the stream, in wide copies ahead of their use, and sum the deltas as they are.",
    .work = "O(n)",
    .depth = "O(n / threads)",
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
