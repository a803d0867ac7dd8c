// A thread for each line runs the CPU's scalar code. The directory gives each group's offset, and
// a scan across the warp gives each line's (decode_own_line in gpu/bdi/reading.cuh).
//
// Work O(n), depth O(1). Neighbouring threads write a whole line apart, so every store of a warp
// touches 32 sectors and fills none.
#include "gpu/bdi/reading.cuh"
#include "gpu/lines/warp_for_each_group.cuh"

namespace {

template <int SIZE>
__global__ __launch_bounds__(1024) void decode(Packed packed, uint8_t *out, uint64_t n) {
    if (group_index() >= packed.groups)
        return;
    uint32_t line[SIZE];
    decode_own_line(packed, group_index(), line);
    frame_store_line(out, n, first_byte_of(group_index(), lane_index(), SIZE), SIZE, line);
}

rungs_status run(const rungs_call *call) {
    return launch_decoder(BDI_MAGIC, FOR_LINE(decode, call->bdi_decode.line), call);
}

const rungs_rung rung = {
    .problem = "bdi-decode",
    .name = "gpu/naive",
    .idea = "A thread for each line finds its record and decodes it.",
    .work = "O(n)",
    .depth = "O(1)",
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
