// A thread for each line runs the CPU's scalar code. The directory gives each group's offset, and
// a scan of the records' lengths across the warp gives each line's.
//
// Work O(n), depth O(1). Each thread copies its record to local memory to read its bits, and
// neighbouring threads write a whole line apart, so every store of a warp touches 32 sectors.
#include "gpu/lines/warp_for_each_group.cuh"
#include "gpu/words/codec.cuh"

namespace {

__global__ __launch_bounds__(1024) void decode(Packed packed, uint8_t *out, uint64_t n) {
    const uint64_t group = group_index();
    if (group >= packed.groups)
        return;
    const Entry entry = entry_of(packed, group);
    const uint32_t *record = find_record<WordCodec>(packed, entry);
    if (!record)
        return;
    uint32_t line[LINE_WORDS], sum = 0;
    packed.expect(unpack_record(entry.own_code(), record, line, &sum));
    packed.expect(entry.matches<WordCodec>(sum));
    frame_store_line(out, n, first_byte_of(group, lane_index(), LINE_WORDS), LINE_WORDS, line);
}

rungs_status run(const rungs_call *call) {
    return launch_decoder(CODEC_MAGIC, decode, call);
}

const rungs_rung rung = {
    .problem = RUNGS_VARIANT "-decode",
    .name = "gpu/naive",
    .idea = "A thread for each line finds its record and reads its codes.",
    .work = "O(n)",
    .depth = "O(1)",
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
