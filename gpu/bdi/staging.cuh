// The tuned way through a stream. Resident warps take groups in turn, three at a time: while one
// group is decoded out of shared memory, the next one's records are on their way there, 16 bytes a
// lane, and the entry of the one after is on its way to registers.
#pragma once

#include "gpu/bdi/reading.cuh"
#include "gpu/device/grid.cuh"

constexpr int USUAL_STAGING_THREADS = 256;

constexpr int SECTOR_WORDS = SECTOR_BYTES / 4;

// One more sector than the longest records, which need not start on a sector.
template <int SIZE>
constexpr int STAGE_WORDS = SECTOR_WORDS + (BDI_GROUP_LINES * SIZE);

struct Staged {
    Entry entry;
    uint32_t skew;   // where the records start in the stage
    uint32_t length; // more than any codes imply, if the extent is not sound
};

template <int SIZE>
__device__ Staged start_staging(const Packed &packed, const Entry &entry, uint32_t *stage) {
    const bdi_extent extent = entry.extent;
    if (!bdi_extent_is_inside(extent, packed.words) ||
        extent.end - extent.begin > BDI_GROUP_LINES * SIZE)
        return {entry, 0, UINT32_MAX};
    const uint32_t *from = packed.start + extent.begin;
    const uint32_t length = extent.end - extent.begin,
                   skew = reinterpret_cast<uintptr_t>(from) / 4 % SECTOR_WORDS;
    // The copy takes in a few words on either side, which must be in the stream too.
    if (extent.begin >= skew && packed.words - extent.end >= 3) {
#pragma unroll 1
        for (uint32_t i = 4 * lane_index(); i < skew + length; i += 4 * WARP)
            start_copy(stage + i, from - skew + i);
    } else {
#pragma unroll 1
        for (uint32_t i = lane_index(); i < length; i += WARP)
            stage[skew + i] = from[i];
    }
    return {entry, skew, length};
}

// The whole grid calls this. A warp calls use(group, code, record, stage) for each of its groups.
// That returns the sum of the record's words, and may overwrite the stage. Whatever the codes, no
// record leaves it. What thread 0 has written beforehand is seen by all afterwards.
template <int SIZE, class Use>
__device__ void for_each_staged_group(const Packed &packed, uint64_t n, Use use) {
    const uint64_t stride = thread_count() / WARP;
    uint64_t group = group_index();
    uint32_t *stages = shared_memory<uint32_t>() + 2 * STAGE_WORDS<SIZE> * warp_index();
    auto entry_or_last = [&](uint64_t wanted) {
        return entry_of(packed, min_u64(wanted, packed.groups - 1));
    };
    Entry first = {}, coming = {};
    if (group < packed.groups)
        first = entry_of(packed, group), coming = entry_or_last(group + stride);
    if (thread_index() == 0)
        packed.check_frame(n, 4 * SIZE);
    Staged next = group < packed.groups ? start_staging<SIZE>(packed, first, stages) : Staged{};
    end_batch_of_copies();
    // Meeting here, while the first records are on their way, saves a launch to set the status.
    if (gridDim.x > 1)
        cooperative_groups::this_grid().sync();
    else
        __syncthreads();

    bool sound = true;
    for (int own = 0; group < packed.groups; group += stride, own = STAGE_WORDS<SIZE> - own) {
        const Staged now = next;
        if (group + stride < packed.groups)
            next = start_staging<SIZE>(packed, coming, stages + STAGE_WORDS<SIZE> - own);
        end_batch_of_copies();
        coming = entry_or_last(group + 2 * stride);

        const uint32_t code = now.entry.own_code(), length = bdi_record_words(code, SIZE);
        const uint32_t end = warp_inclusive_scan<WordSum>(length);
        sound &= lane_index() < WARP - 1 || end == now.length;
        await_copies<1>();
        sound &= now.entry.matches(
            use(group, code, stages + own + now.skew + end - length, stages + own));
        __syncwarp();
    }
    packed.expect(sound);
}

// Launches as many blocks as the card holds at once, with fewer threads if their stages do not fit.
template <int SIZE, class... Parameters, class... Arguments>
rungs_status launch_staged(void (*kernel)(Packed, Parameters...), int threads, cudaStream_t stream,
                           Packed packed, Arguments... arguments) {
    constexpr size_t WARP_BYTES = 2 * STAGE_WORDS<SIZE> * sizeof(uint32_t),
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
