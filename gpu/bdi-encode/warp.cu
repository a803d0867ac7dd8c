// A warp takes one line at a time, with a lane for each word, as the hardware proposal has a
// subtractor for each. One vote finds the words that need a base, and a second whether it reaches
// them all. The passes are those of gpu/naive.
//
// Work O(n), depth O(log n). Accesses are coalesced, but a line has only 4 to 32 words, so most
// lanes idle and every instruction serves just one line.
#include "gpu/bdi/group.cuh"
#include "gpu/lines/two_passes.cuh"

namespace {

// A line as lane i sees it, under one encoding.
struct Vote {
    uint64_t base, difference; // of word i, from zero or from the base
    uint32_t mask;
    bool has_word, fits;
};

// Lane i has the line's 32-bit piece i.
__device__ Vote vote_on(uint32_t piece, int size, DeltaShape shape) {
    const int lane = lane_index(), at = lane * shape.width / 4;
    const uint32_t pieces[] = {from_lane(piece, at % WARP), from_lane(piece, (at + 1) % WARP)};
    const uint64_t word =
        shape.width == 8 ? frame_get(pieces, 0, 8)
                         : frame_low_bytes(pieces[0] >> lane * shape.width % 4 * 8, shape.width);
    const bool has_word = at < size,
               far = has_word && !bdi_is_small(word, shape.width, shape.delta);

    const uint32_t mask = __ballot_sync(ALL_LANES, far);
    const uint64_t base = mask ? from_lane(word, __ffs(mask) - 1) : 0;
    const uint64_t difference = far ? word - base : word;
    const bool fits =
        __all_sync(ALL_LANES, !far || bdi_is_small(difference, shape.width, shape.delta));
    return {base, difference, mask, has_word, fits};
}

__device__ uint32_t choose_together(uint32_t piece, int size) {
    if (__all_sync(ALL_LANES, piece == 0))
        return BDI_ZEROS;
    const uint32_t repeated = from_lane(piece, lane_index() % 2);
    if (__all_sync(ALL_LANES, lane_index() >= size || piece == repeated))
        return BDI_REPEAT8;
#define BDI_TRY(code, width, delta)                                                                \
    if (vote_on(piece, size, {width, delta}).fits)                                                 \
        return code;
    BDI_DELTA_CODES(BDI_TRY)
#undef BDI_TRY
    return BDI_RAW;
}

// Returns what this lane's writes add to the sum of the record's words.
__device__ uint32_t pack_together(uint32_t code, uint32_t piece, int size, uint32_t *record) {
    const uint32_t lane = lane_index();
    const DeltaShape shape = shape_of(code);
    if (!shape.width)
        return lane < bdi_record_words(code, size) ? record[lane] = piece : 0;

    const Vote own = vote_on(piece, size, shape);
    uint32_t sum = 0;
    if (lane == 0) {
        record[BDI_MASK_AT] = own.mask;
        frame_put(record + BDI_BASE_AT, 0, shape.width, own.base);
        sum = own.mask + static_cast<uint32_t>(own.base) + static_cast<uint32_t>(own.base >> 32);
    }
    auto *deltas = reinterpret_cast<uint8_t *>(record + bdi_deltas_at(shape.width));
    for (int i = 0; own.has_word && i < shape.delta; i++) {
        const uint32_t at = lane * shape.delta + i, byte = own.difference >> 8 * i & 0xff;
        deltas[at] = byte;
        sum += byte << at % 4 * 8;
    }
    return sum;
}

template <int SIZE>
struct LaneForEachWord : Bdi<SIZE> {
    __device__ static uint32_t piece_of(const rungs_bdi_encode_args &args, uint64_t group,
                                        int line) {
        uint32_t piece = 0;
        if (lane_index() < SIZE)
            frame_load_line(args.in, args.n, first_byte_of(group, line, SIZE) + 4 * lane_index(), 1,
                            &piece);
        return piece;
    }

    __device__ static uint32_t choose(const rungs_bdi_encode_args &args, uint64_t group) {
        uint32_t own = 0;
        for (int line = 0; line < FRAME_GROUP_LINES; line++) {
            const uint32_t code = choose_together(piece_of(args, group, line), SIZE);
            own = line == lane_index() ? code : own;
        }
        return own;
    }

    __device__ static uint32_t pack(const rungs_bdi_encode_args &args, uint64_t group,
                                    uint32_t code, uint32_t *record) {
        uint32_t sum = 0;
        for (int line = 0; line < FRAME_GROUP_LINES; line++) {
            const uint32_t piece = piece_of(args, group, line), its_code = from_lane(code, line);
            sum += pack_together(its_code, piece, SIZE, from_lane(record, line));
        }
        return sum;
    }
};

rungs_status run(const rungs_call *call) {
    return call->bdi_encode.line == 64 ? TwoPasses::run<LaneForEachWord<16>>(call)
                                       : TwoPasses::run<LaneForEachWord<8>>(call);
}

const rungs_rung rung = {
    .problem = "bdi-encode",
    .name = "gpu/warp",
    .idea = "A lane for each word of a line, and a vote on each encoding.",
    .work = "O(n)",
    .depth = "O(log n)",
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .scratch_bytes = TwoPasses::scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
