// A reduction of segments that are long on average, by an operator that commutes. It needs neither
// marks nor a scan. Each block takes one stretch of the path, 32 segments at a time, and its warps
// read side by side, straight into registers. The grid then meets, to mend each block's first
// result.
#pragma once

#include "gpu/device/grid.cuh"
#include "gpu/device/vector.cuh"
#include "gpu/segments/job.cuh"
#include "gpu/segments/lanes.cuh"
#include "gpu/segments/scratch.cuh"
#include "gpu/segments/search.cuh"

namespace lengthy {
namespace {

// Narrower elements, read one by one, would keep too few bytes on their way.
constexpr bool TAKES_OPERATOR = !ORDER_MATTERS && sizeof(elem) >= 4;

constexpr int THREADS = 512, WARPS = THREADS / WARP, BLOCKS_ON_SM = 2;
constexpr int ITEMS = 64 / sizeof(elem), BATCH = WARP * ITEMS;
// An end costs a warp another pass over a batch. Weighing it so shares out a crowd of short
// segments.
constexpr int STEPS_IN_END = 128;
// A block counts its elements in an int.
constexpr uint64_t LONGEST_SHARE = 1 << 30;

// Each lane names a segment, and gets the total of those of its elements that this warp reads.
__device__ inline carry totals_in_warp(const elem *in, int start, int end) {
    carry total = CarryOp::identity();
    const int last = from_lane(end, WARP - 1);
#pragma unroll 1
    for (int at = from_lane(start, 0) + warp_index() * BATCH; at < last; at += WARPS * BATCH) {
        const int own = at + lane_index();
        const elem *const from = in + own;
        Working items[ITEMS];
#pragma unroll
        for (int k = 0; k < ITEMS; k++)
            items[k] = to_working(k * WARP < last - own ? from[k * WARP] : identity());
        unsigned present = __ballot_sync(ALL_LANES, max(start, at) < min(end, at + BATCH));
        for (; present; present &= present - 1) {
            const int owner = __ffs(present) - 1;
            const unsigned place = own - from_lane(start, owner),
                           length = from_lane(end - start, owner);
            Working part = WorkingOp::identity();
#pragma unroll
            for (int k = 0; k < ITEMS; k++)
                if (place + k * WARP < length)
                    part = WorkingOp::combine(part, items[k]);
            part = warp_reduce<WorkingOp>(part);
            if (lane_index() == owner)
                total = combine_carries(total, widen(from_working(part)));
        }
    }
    return total;
}

// The same for the whole block, in its first warp. Calls take the two sides in turn.
__device__ inline carry totals_in_block(const elem *in, int start, int end, int side) {
    __shared__ carry totals[2][WARPS][WARP];
    carry total = totals[side][warp_index()][lane_index()] = totals_in_warp(in, start, end);
    __syncthreads();
    if (warp_index() == 0)
#pragma unroll
        for (int warp = 1; warp < WARPS; warp++)
            total = combine_carries(total, totals[side][warp][lane_index()]);
    return total;
}

// A template, so that it is compiled only where it is launched.
template <class Post>
__global__ __launch_bounds__(THREADS,
                             BLOCKS_ON_SM) void by_blocks(const __grid_constant__ SegmentsJob job,
                                                          double segments_in_step, Post *posts) {
    if (thread_index() == 0)
        *job.status = RUNGS_OK;
    // Asked for now, so that no one waits for them.
    const uint64_t first_offset = segment_start(job.segments, 0),
                   last_offset = segment_start(job.segments, job.segments.count);
    stretch part = find_stretch<STEPS_IN_END>(
        job.segments, job.n, segments_in_step, blockIdx.x, gridDim.x, [&](path_point guess) {
#pragma unroll
            for (int row = 0; row < 2; row++)
                if (const uint64_t at = guess.element + (row * THREADS + threadIdx.x) *
                                                            (SECTOR_BYTES / sizeof(elem));
                    at < job.n)
                    prefetch(job.in + at);
        });
    bool is_sound = goes_forward(part) && part.to.element - part.from.element <= LONGEST_SHARE;
    if (!is_sound)
        part.to = part.from;
    auto within = [&](uint64_t offset) -> int {
        return min_u64(max_u64(offset, part.from.element), part.to.element) - part.from.element;
    };
    const bool has_ends = part.from.segment < part.to.segment;

    carry partial = CarryOp::identity();
    bool corrects = false;
    int side = 0;
#pragma unroll 1
    for (uint64_t first = part.from.segment; first <= part.to.segment; first += WARP, side ^= 1) {
        const uint64_t s = first + lane_index(),
                       start = s <= part.to.segment ? segment_start(job.segments, s) : job.n,
                       end = s < part.to.segment ? segment_start(job.segments, s + 1) : job.n;
        is_sound &= start <= end;
        const carry total =
            totals_in_block(job.in + part.from.element, within(start), within(end), side);
        if (warp_index() > 0 || s > part.to.segment)
            continue;
        if (s == part.to.segment)
            posts[blockIdx.x] = {total, has_ends};
        else if (s == part.from.segment && start < part.from.element)
            partial = total, corrects = true;
        else
            job.out[s] = start < end ? narrow(total) : of_nothing();
    }

    cooperative_groups::this_grid().sync();
    if (!is_sound || first_offset != 0 || last_offset != job.n)
        *job.status = RUNGS_DAMAGED_INPUT;
    if (!has_ends)
        return;
    const Post before =
        block_reduce<Post>(threadIdx.x < blockIdx.x ? posts[threadIdx.x] : Post::identity());
    if (corrects)
        job.out[part.from.segment] = narrow(combine_carries(before.open, partial));
}

inline unsigned count_blocks(uint64_t length) {
    constexpr unsigned MOST =
        std::min<unsigned>(THREADS, Posts::MOST * Posts::BYTES / sizeof(Open));
    const unsigned resident =
        std::min<unsigned>(resident_blocks(THREADS), BLOCKS_ON_SM * device_limits().sms);
    return std::min({blocks_for(length, WARPS * BATCH), resident, MOST});
}

inline bool suits(const SegmentsJob &job) {
    constexpr int LONG_MEAN = 512;
    const uint64_t length = path_length(job.segments, job.n, STEPS_IN_END);
    return job.n / LONG_MEAN >= job.segments.count &&
           length / count_blocks(length) < LONGEST_SHARE / 2;
}

template <class Post>
cudaError_t launch_blocks(const SegmentsJob &job, Posts posts, cudaStream_t stream) {
    const uint64_t length = path_length(job.segments, job.n, STEPS_IN_END);
    return try_together(by_blocks<Post>, {count_blocks(length), THREADS, 0, stream}, job,
                        static_cast<double>(job.segments.count) / max_u64(length, 1),
                        static_cast<Post *>(posts.start));
}

} // namespace
} // namespace lengthy
