// A warp takes one line at a time, with a lane for each 32-bit word of it: the masked vector
// addition of the hardware proposal.
//
// Work O(n), depth O(1). Accesses are coalesced, and lanes never disagree about the encoding. But
// half of them or more idle, and every instruction serves just one line.
#include "gpu/bdi/reading.cuh"
#include "gpu/lines/warp_for_each_group.cuh"

namespace {

// The line's 32-bit piece i, which is half a word, a word, or two.
__device__ uint32_t piece_of(uint32_t code, const uint32_t *record, int i) {
    const auto [width, delta] = shape_of(code);
    if (width == 8)
        return bdi_word_of(record, i / 2, width, delta) >> i % 2 * 32;
    if (width == 4)
        return bdi_word_of(record, i, width, delta);
    if (width == 2)
        return bdi_word_of(record, 2 * i + 1, width, delta) << 16 |
               (bdi_word_of(record, 2 * i, width, delta) & 0xffff);
    return code == BDI_ZEROS ? 0 : record[code == BDI_REPEAT8 ? i % 2 : i];
}

template <int SIZE>
__global__ __launch_bounds__(1024) void decode(Packed packed, uint8_t *out, uint64_t n) {
    const uint64_t group = group_index();
    if (group >= packed.groups)
        return;
    const Entry entry = entry_of(packed, group);
    const uint32_t *own_record = find_record<Bdi<SIZE>>(packed, entry), lane = lane_index();
    if (!own_record)
        return;

    uint32_t sum = 0;
    for (int line = 0; line < FRAME_GROUP_LINES; line++) {
        const uint32_t code = from_lane(entry.own_code(), line),
                       *record = from_lane(own_record, line);
        if (lane < bdi_record_words(code, SIZE))
            sum += record[lane];
        if (lane < SIZE) {
            const uint32_t piece = piece_of(code, record, lane);
            frame_store_line(out, n, first_byte_of(group, line, SIZE) + 4 * lane, 1, &piece);
        }
    }
    packed.expect(entry.matches<Bdi<SIZE>>(sum));
}

rungs_status run(const rungs_call *call) {
    return launch_decoder(BDI_MAGIC, FOR_LINE(decode, call->bdi_decode.line), call);
}

const rungs_rung rung = {
    .problem = "bdi-decode",
    .name = "gpu/warp",
    .idea = "A lane for each word of a line adds its delta to zero or to the base.",
    .work = "O(n)",
    .depth = "O(1)",
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
