// Encoding as a pass (gpu/passes/pass.cuh), whose total is the length of the records. A warp packs
// its slice in place in shared memory, a thread for each line, so that when the look-back has found
// its offset there is nothing left but a coalesced copy.
#include "gpu/bdi-encode/library.cuh"

#include "gpu/bdi-encode/frame.cuh"
#include "gpu/bdi-encode/line.cuh"
#include "gpu/passes/look_back.cuh"
#include "gpu/runtime/library.cuh"

namespace {

template <int SIZE>
struct EncodePass : Pass<uint8_t, Sum<uint64_t>> {
    static constexpr int LINE_BYTES = 4 * SIZE, GROUP_BYTES = BDI_GROUP_LINES * LINE_BYTES;
    static constexpr int NOTE_BYTES_PER_ROW = sizeof(uint32_t); // where each group's records start

    rungs_bdi_encode_args args;

    __device__ uint32_t *entry_of(const Slice<uint8_t> &slice, int group) const {
        return args.stream + bdi_entry_at(slice.first / GROUP_BYTES + group);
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
            read_line(slice, group * GROUP_BYTES + lane_index() * LINE_BYTES, line);
            const Choice choice = choose_encoding(line);
            const uint32_t code = choice.code;
            const Scanned<uint32_t> place = warp_scan<WordSum>(bdi_record_words(code, SIZE));
            __syncwarp();
            const uint32_t sum = pack_line(choice, line, records + length + place.before);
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
            bdi_put(entry_of(slice, lane_index()) + BDI_OFFSET_AT, 0, 8,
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
        close_stream(args, total);
    }
};

using State = TileMailbox<uint64_t>;

// A short input gets smaller tiles, until there are this many to keep the card busy.
constexpr uint64_t ENOUGH_TILES = 512;

// A slice must hold whole groups, and so shrinks by halves.
template <int SIZE>
Tiling<EncodePass<SIZE>> tiling_for(uint64_t n, EncodeTuning tuning) {
    constexpr int GROUP_ROWS = 4, STATIC_SHARED_BYTES = 1024;
    const size_t room = device_limits().shared_bytes - STATIC_SHARED_BYTES;
    Tiling<EncodePass<SIZE>> tiling = {tuning.threads, tuning.items / 4};
    while (tiling.shared_bytes(1) > room)
        (tiling.rows > GROUP_ROWS ? tiling.rows : tiling.threads) /= 2;
    while (tiling.rows > GROUP_ROWS && n < ENOUGH_TILES * tiling.tile_items())
        tiling.rows /= 2;
    return tiling;
}

template <int SIZE>
rungs_status encode(const rungs_bdi_encode_args &args, EncodeTuning tuning, void *scratch,
                    rungs_stream stream) {
    const Tiling<EncodePass<SIZE>> tiling = tiling_for<SIZE>(args.n, tuning);
    const unsigned tiles = blocks_for(args.n, tiling.tile_items());
    // The ticket counter has the place after the last tile.
    State *states = Scratch(scratch).take<State>(tiles + size_t{1});
    if (cudaError_t error = cudaMemsetAsync(states, 0, (tiles + size_t{1}) * sizeof(State), stream))
        return status_of(error);
    return status_of(launch(look_back_kernel<EncodePass<SIZE>>,
                            {tiles, tiling.threads, tiling.shared_bytes(1), stream},
                            EncodePass<SIZE>{{args.in, args.n}, args}, tiling,
                            reinterpret_cast<unsigned *>(states + tiles), states));
}

} // namespace

size_t encode_scratch_bytes(uint64_t n, EncodeTuning tuning) {
    // Enough for any shorter input too.
    auto tiles_as_for = [=](uint64_t length) {
        return blocks_for(n, tiling_for<16>(length, tuning).tile_items());
    };
    return Scratch::bytes_for<State>(
        max_u64(tiles_as_for(n), min_u64(tiles_as_for(0), 2 * ENOUGH_TILES)) + 1);
}

rungs_status encode_in_one_pass(const rungs_bdi_encode_args &args, EncodeTuning tuning,
                                void *scratch, rungs_stream stream) {
    return FOR_LINE(encode, args.line)(args, tuning, scratch, stream);
}

size_t rungs_cuda_bdi_encode_scratch(uint64_t n) {
    return encode_scratch_bytes(n, {});
}

rungs_status rungs_cuda_bdi_encode(const uint8_t *in, uint64_t n, uint32_t line, uint32_t *packed,
                                   uint64_t *words, void *scratch, size_t scratch_bytes,
                                   rungs_stream stream) {
    if (!bdi_is_shape(n, line))
        return RUNGS_BAD_ARGUMENT;
    if (rungs_status refused = check_arguments({{in, n}, {packed, 1}, {words, 1}}, scratch,
                                               scratch_bytes, rungs_cuda_bdi_encode_scratch(n)))
        return refused;
    return encode_in_one_pass({in, n, line, packed, words}, {}, scratch, stream);
}
