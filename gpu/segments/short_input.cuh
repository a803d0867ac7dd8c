// A short input, whose time is all latency. A walk gives a lane some thirty items, and begins with
// a search. Here a thread has four, and memory is waited for once.
#pragma once

#include "gpu/device/meeting.cuh"
#include "gpu/segments/along_path.cuh"
#include "gpu/segments/tiles.cuh"

namespace brief {
namespace {

// Those from `first` on that lie before `end`. It may be below zero.
__device__ inline void load_items(elem (&items)[ITEMS], const elem *in, int first, uint32_t end) {
    const elem *const own = in + first;
#pragma unroll
    for (int k = 0; k < ITEMS; k++)
        items[k] = static_cast<uint32_t>(first + k) < end ? own[k] : identity();
}

// A segment of up to so many tiles is read again, which costs less than a meeting. In a scan every
// tile of it would do that. Only the nearest tile is read in order.
template <bool SCANS>
constexpr bool READS_FAR = !SCANS && !ORDER_MATTERS;
template <bool SCANS>
constexpr int TILES_READ_AGAIN = READS_FAR<SCANS> ? (sizeof(elem) > 4 ? 4 : 8) : 1;

// The total of this thread's share.
__device__ inline Working read_again(const elem *in, uint32_t begin, uint32_t end) {
    constexpr int TOGETHER = 4 * ITEMS;
    Working total = WorkingOp::identity();
#pragma unroll 1
    for (uint32_t first = begin + threadIdx.x; first < end; first += TOGETHER * blockDim.x) {
        elem items[TOGETHER];
#pragma unroll
        for (int k = 0; k < TOGETHER; k++)
            items[k] = first + k * blockDim.x < end ? in[first + k * blockDim.x] : identity();
#pragma unroll
        for (int k = 0; k < TOGETHER; k++)
            total = WorkingOp::combine(total, to_working(items[k]));
    }
    return total;
}

// What comes before this warp, where the tile's first segment has that start. The `earlier` items,
// from `first` on, are this thread's of the tile before.
template <bool SCANS>
__device__ carry open_without_meeting(const elem *in, Open own, const elem (&earlier)[ITEMS],
                                      int first, int start) {
    Working total = WorkingOp::identity();
    if constexpr (READS_FAR<SCANS>)
        total = read_again(in, start, max(first - static_cast<int>(threadIdx.x * ITEMS), 0));
#pragma unroll
    for (int k = 0; k < ITEMS; k++)
        if (first + k >= start)
            total = WorkingOp::combine(total, to_working(earlier[k]));
    const Open before_tile = {widen(from_working(block_reduce<WorkingOp>(total)))};
    return Open::combine(before_tile, scan_across_warps<Open>(own).before).open;
}

template <bool SCANS, bool HAS_MANY, class Offset>
__global__ __launch_bounds__(MOST_THREADS) void in_tiles(const __grid_constant__ SegmentsJob job,
                                                         uint32_t sample_stride, Open *posts) {
    __shared__ bool is_head[MOST_THREADS * ITEMS];
    __shared__ uint32_t start_of_first;
    const Offset *const offsets = static_cast<const Offset *>(job.segments.offsets);
    const uint32_t n = job.n, count = job.segments.count, own = threadIdx.x * ITEMS;
    const Offset first_offset = __ldg(offsets), last_offset = __ldg(offsets + count),
                 sample = HAS_MANY ? __ldg(offsets + min(threadIdx.x * sample_stride, count)) : 0;
    if (HAS_MANY) {
        prefetch_together(offsets, count * sizeof(Offset));
        prefetch_together(job.in, n * sizeof(elem));
    }
#pragma unroll
    for (int k = 0; k < ITEMS; k++)
        is_head[own + k] = false;
    if (threadIdx.x == 0)
        start_of_first = INT_MAX;
    if (thread_index() == 0)
        *job.status = RUNGS_OK;
    Meeting status_is_set(HAS_MANY);

    const uint32_t reach = TILES_READ_AGAIN<SCANS> * tile_room();
    uint32_t longest = 0;
    bool is_damaged = false;
    const Tile tile = HAS_MANY ? tile_by_sample(job, sample_stride, min_u64(sample, n), longest)
                               : tile_of_all_segments(job);
    const int first = tile.begin + own, first_earlier = first - tile_room();
    elem items[ITEMS], earlier[ITEMS];
    load_items(items, job.in, first, tile.end);
    load_items(earlier, job.in, first_earlier, tile.begin);
    for_each_segment<HAS_MANY>(offsets, tile, [&](uint32_t, Offset whole_start, Offset whole_end) {
        is_damaged |= whole_end < whole_start;
        const uint32_t start = whole_start, end = whole_end;
        if (!HAS_MANY)
            longest = max(longest, end - start);
        if (start < end && start - tile.begin < tile.end - tile.begin)
            is_head[start - tile.begin] = true;
        if (start < tile.begin && tile.begin < end && (SCANS || end <= tile.end))
            start_of_first = start;
    });
    // Every block sees the same, so all of them meet or none does. A scan in place overwrites the
    // earlier items, and one that rounds must have the same bits as in place.
    const bool meets = __syncthreads_or(longest > reach) || gridDim.x == 1 ||
                       (SCANS && (OPERATOR_ROUNDS || job.in == job.out));

    uint32_t heads = 0;
#pragma unroll
    for (int k = 0; k < ITEMS; k++)
        heads |= is_head[own + k] << k;
    MetLanes met = meet_lanes(fold_within_segments(WorkingOp::identity(), items, heads), heads,
                              CarryOp::identity());
    if (HAS_MANY && meets)
        status_is_set.finish();
    const carry before_warp = meets ? open_before(met.of_warp, posts)
                                    : open_without_meeting<SCANS>(job.in, met.of_warp, earlier,
                                                                  first_earlier, start_of_first);
    if (!(__ballot_sync(ALL_LANES, heads) & lanes_below()))
        met.before_lane = WorkingOp::combine(to_working(narrow(before_warp)), met.before_lane);
    scan_within_segments(met.before_lane, items, heads, SCANS ? job.kind : RUNGS_INCLUSIVE);

    if constexpr (SCANS) {
#pragma unroll
        for (int k = 0; k < ITEMS; k++)
            if (first + k < tile.end)
                job.out[first + k] = items[k];
    } else {
        elem *const scanned = shared_memory<elem>();
#pragma unroll
        for (int k = 0; k < ITEMS; k++)
            scanned[own + k] = items[k];
        __syncthreads();
        for_each_segment<HAS_MANY>(offsets, tile, [&](uint32_t s, uint32_t start, uint32_t end) {
            const uint32_t last = end - 1 - tile.begin;
            if (start < end ? last < tile.end - tile.begin : HAS_MANY || blockIdx.x == 0)
                job.out[s] = start < end ? scanned[last] : of_nothing();
        });
    }
    if (HAS_MANY && !meets)
        status_is_set.finish();
    if ((is_damaged || first_offset != 0 || last_offset != n) && (HAS_MANY || blockIdx.x == 0))
        *job.status = RUNGS_DAMAGED_INPUT;
}

struct Plan {
    bool has_many;
    uint64_t threads, tiles;

    bool suits() const { return threads <= MOST_THREADS; }
};

// Small blocks, whose warps wait less for their turns, but no more of them than there are SMs. One
// large block is better than a few that may have to meet.
template <bool SCANS>
Plan plan_for(const SegmentsJob &job) {
    constexpr uint64_t FEWEST_THREADS = 256;
    const uint64_t most_tiles = std::min(device_limits().sms, Posts::MOST),
                   for_offsets = ceil_div(job.segments.count, OFFSET_ROWS);
    auto cut = [&](bool has_many, uint64_t steps, uint64_t threads) {
        threads = round_up(max_u64(threads, ceil_div(steps, most_tiles * ITEMS)), WARP);
        return Plan{has_many, threads, max_u64(ceil_div(steps, threads * ITEMS), 1)};
    };
    const uint64_t for_all = std::max<uint64_t>({ceil_div(job.n, ITEMS), for_offsets, 1});
    const uint64_t most_alone = READS_FAR<SCANS> ? FEWEST_THREADS : MOST_THREADS;
    const Plan few =
        cut(false, job.n, for_all <= most_alone ? for_all : max_u64(FEWEST_THREADS, for_offsets));
    return for_offsets <= MOST_THREADS
               ? few
               : cut(true, steps_in(job.n, job.segments.count) + 1, FEWEST_THREADS);
}

template <bool SCANS, bool HAS_MANY>
auto kernel_for(rungs_segments segments) {
    return segments.size == sizeof(uint64_t) ? in_tiles<SCANS, HAS_MANY, uint64_t>
                                             : in_tiles<SCANS, HAS_MANY, uint32_t>;
}

template <bool SCANS>
cudaError_t launch_tiles(const SegmentsJob &job, Plan plan, Posts posts, cudaStream_t stream) {
    const Launch shape = {static_cast<unsigned>(plan.tiles), static_cast<int>(plan.threads),
                          SCANS ? 0 : plan.threads * ITEMS * sizeof(elem), stream};
    const auto kernel = plan.has_many ? kernel_for<SCANS, true>(job.segments)
                                      : kernel_for<SCANS, false>(job.segments);
    const uint32_t stride = ceil_div(job.segments.count, plan.threads);
    Open *const opens = static_cast<Open *>(posts.start);
    return plan.tiles == 1 && !plan.has_many ? launch(kernel, shape, job, stride, opens)
                                             : try_together(kernel, shape, job, stride, opens);
}

} // namespace
} // namespace brief
