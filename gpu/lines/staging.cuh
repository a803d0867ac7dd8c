// The tuned way through a stream. Resident warps take groups in turn: while one group is decoded
// out of shared memory, the next one's records are on their way there, 16 bytes a lane. Each lane
// looks up one of the warp's next 32 groups in the directory, so that a turn has little to work
// out.
#pragma once

#include "gpu/device/grid.cuh"
#include "gpu/lines/reading.cuh"

constexpr int USUAL_STAGING_THREADS = 256;

constexpr int SECTOR_WORDS = SECTOR_BYTES / 4;

// One more sector than the longest records, which need not start on a sector, and whole sectors for
// whatever may be looked at after the last.
template <class Codec>
constexpr int STAGE_WORDS = (FRAME_GROUP_LINES - 1) * Codec::SIZE +
                            ((Codec::REACH + 2 * SECTOR_WORDS - 1) & -SECTOR_WORDS);

// Where a group's records are. One that is damaged, or past the last, has none and a wrong length.
struct Extent {
    const uint32_t *sector; // that they start in
    uint32_t checksum;
    uint16_t end;    // in words from there
    uint8_t skew;    // where they start, likewise
    uint8_t is_last; // so near the stream's end that a whole copy could pass it
};

template <int SIZE>
__device__ Extent look_up(const Packed &packed, uint64_t group) {
    const Extent none = {packed.start, 0, 0, 1};
    if (group >= packed.groups)
        return none;
    const frame_extent extent = frame_extent_of(packed.start, packed.words, group, packed.groups);
    const uint32_t checksum = packed.start[frame_entry_at(group) + FRAME_CHECKSUM_AT];
    if (!frame_extent_is_inside(extent, packed.words) || extent.begin < SECTOR_WORDS ||
        extent.end - extent.begin > FRAME_GROUP_LINES * SIZE)
        return none;
    const uint32_t *records = packed.start + extent.begin;
    const uint8_t skew = reinterpret_cast<uintptr_t>(records) / 4 % SECTOR_WORDS;
    return {records - skew, checksum, static_cast<uint16_t>(extent.end - extent.begin + skew), skew,
            packed.words - extent.end < 3};
}

// The copies take in a few words on either side of the records, but none outside the stream.
template <int SIZE>
__device__ void start_staging(const Extent &extent, uint32_t *stage) {
    const int own = 4 * lane_index();
    int end = extent.end;
    if (extent.is_last) {
        if (const int i = (end & -4) + lane_index(); i < end)
            stage[i] = extent.sector[i];
        end &= -4;
    }
    const uint32_t *from = extent.sector + own;
    uint32_t *to = stage + own;
#pragma unroll
    for (int row = 0; row < FRAME_GROUP_LINES * SIZE + SECTOR_WORDS; row += 4 * WARP)
        if (row < end - own)
            start_copy(to + row, from + row);
}

// The first records come straight after the directory, so they need not wait for it to arrive.
template <int SIZE>
__device__ void prefetch_first_records(const Packed &packed) {
    const uint64_t word = frame_entry_at(packed.groups) + thread_index() * SIZE;
    if (word < packed.words)
        asm volatile("prefetch.global.L2 [%0];" ::"l"(packed.start + word));
}

// The whole grid calls this. A warp calls use(group, code, record, stage) for each of its groups.
// That returns an Unpacked, and may overwrite the stage. Whatever the codes, no record leaves it.
// What thread 0 has written beforehand is seen by all afterwards.
template <class Codec, class Use>
__device__ void for_each_staged_group(const Packed &packed, uint64_t n, Use use) {
    constexpr int SIZE = Codec::SIZE;
    const uint32_t stride = gridDim.x * warp_count();
    uint64_t group = group_index();
    uint32_t *stages = shared_memory<uint32_t>() + 2 * STAGE_WORDS<Codec> * warp_index();
    const uint32_t *own_codes =
        packed.start + frame_entry_at(group) + FRAME_CODES_AT + lane_index() / FRAME_CODES_PER_WORD;
    uint32_t next_codes = group < packed.groups ? *own_codes : 0;
    prefetch_first_records<SIZE>(packed);
    Extent coming = look_up<SIZE>(packed, group + lane_index() * stride);
    if (thread_index() == 0)
        packed.check_frame(Codec::MAGIC, n, 4 * SIZE);
    Extent next = from_lane(coming, 0);
    start_staging<SIZE>(next, stages);
    end_batch_of_copies();
    // Meeting here, while the first records are on their way, saves a launch to set the status.
    if (gridDim.x > 1)
        cooperative_groups::this_grid().sync();
    else
        __syncthreads();

    bool sound = true;
    for (uint32_t turn = 1; group < packed.groups; turn++, group += stride) {
        const Extent now = next;
        const Entry entry = {{}, next_codes, now.checksum};
        if (turn % WARP == 0)
            coming = look_up<SIZE>(packed, group + (lane_index() + 1) * stride);
        next = from_lane(coming, turn % WARP);
        start_staging<SIZE>(next, stages + turn % 2 * STAGE_WORDS<Codec>);
        end_batch_of_copies();
        own_codes += stride * FRAME_ENTRY_WORDS;
        if (group + stride < packed.groups)
            next_codes = *own_codes;

        const uint32_t code = entry.own_code(), length = Codec::record_words(code);
        const uint32_t end = now.skew + warp_inclusive_scan<WordSum>(length);
        sound &= lane_index() < WARP - 1 || end == now.end;
        await_copies<1>();
        uint32_t *stage = stages + (turn - 1) % 2 * STAGE_WORDS<Codec>;
        const Unpacked found = use(group, code, stage + end - length, stage);
        sound &= entry.matches<Codec>(found.sum) & found.sound;
        __syncwarp();
    }
    packed.expect(sound);
}

// Launches as many blocks as the card holds at once, with fewer threads if their stages do not fit.
template <class Codec, class... Parameters, class... Arguments>
rungs_status launch_staged(void (*kernel)(Packed, Parameters...), int threads, cudaStream_t stream,
                           Packed packed, Arguments... arguments) {
    constexpr size_t WARP_BYTES = 2 * STAGE_WORDS<Codec> * sizeof(uint32_t),
                     OTHER_SHARED_BYTES = 1280;
    const DeviceLimits limits = device_limits();
    while (threads / WARP * WARP_BYTES + OTHER_SHARED_BYTES >
           static_cast<size_t>(limits.shared_bytes))
        threads /= 2;
    const size_t bytes = threads / WARP * WARP_BYTES;
    int for_registers = 1;
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&for_registers, kernel, threads, 0);
    const unsigned blocks =
        std::min({blocks_for(packed.groups, threads / WARP),
                  resident_blocks(threads, bytes + OTHER_SHARED_BYTES),
                  static_cast<unsigned>(std::max(1, for_registers) * limits.sms)});
    const Launch shape = {blocks, threads, bytes, stream};
    return status_of(blocks == 1 ? launch(kernel, shape, packed, arguments...)
                                 : launch_together(kernel, shape, packed, arguments...));
}
