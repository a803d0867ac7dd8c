// The tuned encoder of any line codec, as a pass (gpu/passes/pass.cuh), whose total is the length
// of the records. A warp packs its slice in place in shared memory, a thread for each line, so that
// when the look-back has found its offset there is nothing left but a coalesced copy.
#pragma once

#include "gpu/lines/tuning.cuh"
#include "gpu/lines/writing.cuh"
#include "gpu/passes/look_back.cuh"
#include "gpu/runtime/library.cuh"

template <class Codec>
struct EncodePass : Pass<uint8_t, Sum<uint64_t>> {
    static constexpr int SIZE = Codec::SIZE, GROUP_BYTES = FRAME_GROUP_LINES * 4 * SIZE;
    static constexpr int NOTE_BYTES_PER_ROW = sizeof(uint32_t); // where each group's records start

    __host__ __device__ static constexpr int workspace_bytes(int) {
        return Codec::SPARE_WORDS * WARP * sizeof(uint32_t);
    }

    line_encode_args args;

    __device__ uint32_t *entry_of(const Slice<uint8_t> &slice, int group) const {
        return args.stream + frame_entry_at(slice.first / GROUP_BYTES + group);
    }

    // Rows past the end of the input were never loaded.
    __device__ static void read_line(const Slice<uint8_t> &slice, int first, uint32_t *line) {
#pragma unroll
        for (int i = 0; i < SIZE; i += 4) {
            uint4 words = {};
            if (first < slice.count)
                words = *reinterpret_cast<const uint4 *>(slice.items + first + 4 * i);
            memcpy(line + i, &words, sizeof words);
        }
    }

    // No record is longer than its line, so they never overtake the lines still to be read.
    __device__ uint64_t reduce(const Slice<uint8_t> &slice) const {
        auto *records = reinterpret_cast<uint32_t *>(slice.items);
        uint32_t length = 0;
#pragma unroll 1
        for (int group = 0; group * GROUP_BYTES < slice.count; group++) {
            uint32_t line[SIZE];
            read_line(slice, group * GROUP_BYTES + lane_index() * 4 * SIZE, line);
            const auto choice =
                Codec::choose(line, static_cast<uint32_t *>(slice.workspace) + lane_index());
            const uint32_t code = choice.code;
            const Scanned<uint32_t> place = warp_scan<WordSum>(Codec::record_words(code));
            __syncwarp();
            const uint32_t sum = Codec::pack(choice, line, records + length + place.before);
            write_codes_and_checksum(entry_of(slice, group), code, sum);
            if (lane_index() == 0)
                static_cast<uint32_t *>(slice.notes)[group] = length;
            length += place.total;
        }
        __syncwarp();
        return length;
    }

    __device__ void finish(const Slice<uint8_t> &slice, uint64_t before, uint64_t own) const {
        const uint64_t offset = first_record_of(args) + before;
        if (lane_index() * GROUP_BYTES < slice.count)
            frame_put(entry_of(slice, lane_index()) + FRAME_OFFSET_AT, 0, 8,
                      offset + static_cast<const uint32_t *>(slice.notes)[lane_index()]);

        // Each store of the warp fills one cache line of the stream.
        const auto *records = reinterpret_cast<const uint32_t *>(slice.items);
        uint32_t *to = args.stream + offset;
        const int skew = reinterpret_cast<uintptr_t>(to) / 4 % WARP;
#pragma unroll 4
        for (int i = lane_index() - skew; i < static_cast<int>(own); i += WARP)
            if (i >= 0)
                to[i] = records[i];
    }

    __device__ void conclude(uint64_t total) const {
        close_stream(Codec::MAGIC, args, total);
    }
};

using LengthMailbox = TileMailbox<uint64_t>;

// A short input gets smaller tiles, until there are this many to keep the card busy.
constexpr uint64_t ENOUGH_TILES = 512;

// A slice must hold whole groups, and so shrinks by halves.
template <class Codec>
Tiling<EncodePass<Codec>> tiling_for(uint64_t n, EncodeTuning tuning) {
    constexpr int GROUP_ROWS = 4, STATIC_SHARED_BYTES = 1024;
    const size_t room = device_limits().shared_bytes - STATIC_SHARED_BYTES;
    Tiling<EncodePass<Codec>> tiling = {tuning.threads, tuning.items / 4};
    while (tiling.shared_bytes(1) > room)
        (tiling.rows > GROUP_ROWS ? tiling.rows : tiling.threads) /= 2;
    while (tiling.rows > GROUP_ROWS && n < ENOUGH_TILES * tiling.tile_items())
        tiling.rows /= 2;
    return tiling;
}

template <class Codec>
rungs_status encode_lines(const line_encode_args &args, EncodeTuning tuning, void *scratch,
                          rungs_stream stream) {
    const Tiling<EncodePass<Codec>> tiling = tiling_for<Codec>(args.n, tuning);
    const unsigned tiles = blocks_for(args.n, tiling.tile_items());
    // The ticket counter has the place after the last tile.
    LengthMailbox *states = Scratch(scratch).take<LengthMailbox>(tiles + size_t{1});
    if (cudaError_t error =
            cudaMemsetAsync(states, 0, (tiles + size_t{1}) * sizeof(LengthMailbox), stream))
        return status_of(error);
    return status_of(launch(look_back_kernel<EncodePass<Codec>>,
                            {tiles, tiling.threads, tiling.shared_bytes(1), stream},
                            EncodePass<Codec>{{args.in, args.n}, args}, tiling,
                            reinterpret_cast<unsigned *>(states + tiles), states));
}

template <class Codec>
size_t scratch_for_lines(uint64_t n, EncodeTuning tuning) {
    // Enough for any shorter input too.
    auto tiles_as_for = [=](uint64_t length) {
        return blocks_for(n, tiling_for<Codec>(length, tuning).tile_items());
    };
    return Scratch::bytes_for<LengthMailbox>(
        max_u64(tiles_as_for(n), min_u64(tiles_as_for(0), 2 * ENOUGH_TILES)) + 1);
}

// What the library's encoders check first.
inline rungs_status check_encoding(const line_encode_args &args, const void *scratch,
                                   size_t scratch_bytes, size_t needed) {
    if (!frame_is_shape(args.n, args.line))
        return RUNGS_BAD_ARGUMENT;
    return check_arguments({{args.in, args.n}, {args.stream, 1}, {args.words, 1}}, scratch,
                           scratch_bytes, needed);
}
