// A segmented reduction or scan in one launch. Every resident warp takes one stretch of the path,
// and the grid meets once, to tell each what came before it in its first segment.
//
// A reduction walks first, and then corrects its first result. A scan first totals the segment that
// is open at the end of its stretch, and so reads those elements twice.
#pragma once

#include "gpu/device/grid.cuh"
#include "gpu/segments/scratch.cuh"
#include "gpu/segments/search.cuh"
#include "gpu/segments/walk.cuh"

namespace {

// If segments were all alike, these would be the first elements and offsets that a stretch needs.
// A short input is thus wholly on its way before any search begins.
__device__ inline void prefetch_from(const SegmentsJob &job, path_point guess) {
    const uint64_t bytes = job.n * sizeof(elem), last = job.segments.count * job.segments.size;
#pragma unroll
    for (int row = 0; row * WARP * SECTOR_BYTES < SLICE_BYTES; row++) {
        const int own = (row * WARP + lane_index()) * SECTOR_BYTES;
        if (const uint64_t at = guess.element * sizeof(elem) + own; at < bytes)
            prefetch(reinterpret_cast<const char *>(job.in) + at);
    }
    if (const uint64_t at = guess.segment * job.segments.size + lane_index() * SECTOR_BYTES;
        at <= last)
        prefetch(static_cast<const char *>(job.segments.offsets) + at);
}

// What comes before this warp, given its own stretch's part.
__device__ inline carry open_before(Open own, Open *posts) {
    const Scanned<Open> in_block = scan_across_warps<Open>(own);
    if (gridDim.x == 1)
        return in_block.before.open;
    if (threadIdx.x == 0)
        posts[blockIdx.x] = in_block.total;
    cooperative_groups::this_grid().sync();
    if (in_block.before.restarts)
        return in_block.before.open;
    constexpr int EACH = Posts::MOST / WARP;
    Open earlier = Open::identity();
#pragma unroll
    for (int k = 0; k < EACH; k++) {
        const unsigned block = lane_index() * EACH + k;
        earlier = Open::combine(earlier, block < blockIdx.x ? posts[block] : Open::identity());
    }
    return Open::combine(warp_reduce<Open>(earlier), in_block.before).open;
}

template <bool SCANS>
__global__ __launch_bounds__(WALKING_WARPS *WARP,
                             1) void along_path(const __grid_constant__ SegmentsJob job,
                                                double segments_in_step, Open *posts) {
    if (thread_index() == 0)
        *job.status = RUNGS_OK;
    // Asked for now, so that no one waits for them.
    const uint64_t first_offset = segment_start(job.segments, 0),
                   last_offset = segment_start(job.segments, job.segments.count);
    stretch part = find_stretch<END_STEPS>(
        job.segments, job.n, segments_in_step, blockIdx.x * warp_count() + warp_index(),
        gridDim.x * warp_count(), [&](path_point guess) { prefetch_from(job, guess); });
    const bool is_sound =
        goes_forward(part) && max_u64(part.to.element - part.from.element,
                                      part.to.segment - part.from.segment) <= LONGEST_STRETCH;
    if (!is_sound)
        part.to = part.from;
    // Through a shuffle, so that the compiler knows it to be the same in every lane.
    Walk walk(job, part, shared_memory<WalkSpace>()[from_lane(warp_index(), 0)]);
    const bool has_ends = part.from.segment < part.to.segment;

    if constexpr (SCANS) {
        const carry tail = walk.total(start_of_tail(job.segments, part), part.to.element);
        walk.scan(part.from.element, part.to.element, open_before({tail, has_ends}, posts));
    } else {
        const bool corrects = lane_index() == 0 && has_ends &&
                              segment_start(job.segments, part.from.segment) < part.from.element;
        const carry tail = walk.reduce(part.from.element, part.to.element);
        const elem partial = corrects ? job.out[part.from.segment] : identity();
        const carry before = open_before({tail, has_ends}, posts);
        if (corrects)
            job.out[part.from.segment] = narrow(combine_carries(before, widen(partial)));
    }
    if (!is_sound || walk.saw_damage() || first_offset != 0 || last_offset != job.n)
        *job.status = RUNGS_DAMAGED_INPUT;
}

// A short input gets a warp for each slice. If one block has enough, the grid need not meet.
template <bool SCANS>
rungs_status run_along_path(const SegmentsJob &job, Posts posts, cudaStream_t stream) {
    static_assert(sizeof(Open) <= Posts::BYTES);
    constexpr int FEWEST_WARPS = 4, ALONE_WARPS = 16, BESIDE_SPACES = MAX_WARPS * Posts::BYTES;
    const DeviceLimits limits = device_limits();
    const uint64_t length = path_length(job.segments, job.n, END_STEPS),
                   slices = length / (SLICE_ITEMS - 2 * END_STEPS) + 1;
    const int most_warps =
        std::min<int>(WALKING_WARPS, (limits.shared_bytes - BESIDE_SPACES) / sizeof(WalkSpace));
    const unsigned blocks =
        slices <= min_u64(most_warps, ALONE_WARPS)
            ? 1
            : min_u64(ceil_div(slices, FEWEST_WARPS), std::min(limits.sms, Posts::MOST));
    const int warps = min_u64(ceil_div(slices, blocks), most_warps);
    const Launch shape = {blocks, warps * WARP, warps * sizeof(WalkSpace), stream};
    const double segments_in_step = static_cast<double>(job.segments.count) / max_u64(length, 1);
    Open *const opens = static_cast<Open *>(posts.start);
    return status_of(blocks == 1
                         ? launch(along_path<SCANS>, shape, job, segments_in_step, opens)
                         : launch_together(along_path<SCANS>, shape, job, segments_in_step, opens));
}

} // namespace
