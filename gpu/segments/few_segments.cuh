// A short input of few segments, whose time is all latency. A walk gives a lane some thirty items
// and begins with a search. Here a thread has four, and every block reads all the offsets beside
// its tile of elements, so that memory is waited for once.
#pragma once

#include "gpu/segments/along_path.cuh"

namespace few {
namespace {

constexpr int MOST_THREADS = 1024, ITEMS = sizeof(elem) > 8 ? 2 : 4, OFFSET_ROWS = 4;

__device__ inline uint32_t segment_in_row(int row) {
    return row * blockDim.x + threadIdx.x;
}

// Where `first` has wrapped below zero, there are none.
__device__ inline void load_items(elem (&items)[ITEMS], const elem *in, uint32_t n,
                                  uint32_t first) {
    const elem *const own = in + first;
#pragma unroll
    for (int k = 0; k < ITEMS; k++)
        items[k] = first + k < n ? own[k] : identity();
}

// What comes before this warp, where the tile's first segment starts in the tile before.
__device__ inline carry open_without_meeting(Open own, const elem (&earlier)[ITEMS], uint32_t first,
                                             uint32_t start) {
    Working total = WorkingOp::identity();
#pragma unroll
    for (int k = 0; k < ITEMS; k++)
        if (first + k >= start)
            total = WorkingOp::combine(total, to_working(earlier[k]));
    const Open before_tile = {widen(from_working(block_reduce<WorkingOp>(total)))};
    return Open::combine(before_tile, scan_across_warps<Open>(own).before).open;
}

template <bool SCANS, class Offset>
__global__ __launch_bounds__(MOST_THREADS) void in_tiles(const __grid_constant__ SegmentsJob job,
                                                         Open *posts) {
    __shared__ bool is_head[MOST_THREADS * ITEMS];
    __shared__ uint32_t start_of_first;
    const uint32_t n = job.n, count = job.segments.count, tile_items = blockDim.x * ITEMS;
    const uint32_t begin = blockIdx.x * tile_items, own = threadIdx.x * ITEMS;

    // Segments past the last are empty.
    const Offset *const offsets = static_cast<const Offset *>(job.segments.offsets);
    Offset starts[OFFSET_ROWS], ends[OFFSET_ROWS];
#pragma unroll
    for (int row = 0; row < OFFSET_ROWS; row++) {
        starts[row] = offsets[min(segment_in_row(row), count)];
        ends[row] = offsets[min(segment_in_row(row) + 1, count)];
    }
    // A scan may be in place, so only a reduction can read the tile before its own.
    const bool reads_back = !SCANS && gridDim.x > 1;
    elem items[ITEMS], earlier[ITEMS];
    load_items(items, job.in, n, begin + own);
    if (!SCANS)
        load_items(earlier, job.in, n, begin + own - tile_items);

#pragma unroll
    for (int k = 0; k < ITEMS; k++)
        is_head[own + k] = false;
    if (threadIdx.x == 0)
        start_of_first = begin;
    __syncthreads();

    bool is_damaged = threadIdx.x == 0 && (starts[0] != 0 || (count == 0 && n != 0));
    bool has_long = false;
#pragma unroll
    for (int row = 0; row < OFFSET_ROWS && segment_in_row(row) < count; row++) {
        is_damaged |=
            ends[row] < starts[row] || (segment_in_row(row) + 1 == count && ends[row] != n);
        const uint32_t start = starts[row], end = ends[row];
        has_long |= end - start > tile_items;
        if (start < end && start - begin < tile_items)
            is_head[start - begin] = true;
        if (!SCANS && start < begin && begin < end)
            start_of_first = start;
    }
    // Every block sees the same, so all of them leave or all of them meet.
    is_damaged = __syncthreads_or(is_damaged);
    if (thread_index() == 0)
        *job.status = is_damaged ? RUNGS_DAMAGED_INPUT : RUNGS_OK;
    if (is_damaged)
        return;

    uint32_t heads = 0;
#pragma unroll
    for (int k = 0; k < ITEMS; k++)
        heads |= is_head[own + k] << k;
    MetLanes met = meet_lanes(fold_within_segments(WorkingOp::identity(), items, heads), heads,
                              CarryOp::identity());
    const carry before_warp =
        reads_back && !__syncthreads_or(has_long)
            ? open_without_meeting(met.of_warp, earlier, begin + own - tile_items, start_of_first)
            : open_before(met.of_warp, posts);
    if (!(__ballot_sync(ALL_LANES, heads) & lanes_below()))
        met.before_lane = WorkingOp::combine(to_working(narrow(before_warp)), met.before_lane);
    scan_within_segments(met.before_lane, items, heads, SCANS ? job.kind : RUNGS_INCLUSIVE);

    if constexpr (SCANS) {
#pragma unroll
        for (int k = 0; k < ITEMS; k++)
            if (begin + own + k < n)
                job.out[begin + own + k] = items[k];
    } else {
        elem *const scanned = shared_memory<elem>();
#pragma unroll
        for (int k = 0; k < ITEMS; k++)
            scanned[own + k] = items[k];
        __syncthreads();
#pragma unroll
        for (int row = 0; row < OFFSET_ROWS && segment_in_row(row) < count; row++) {
            const uint32_t start = starts[row], end = ends[row], last = end - 1 - begin;
            if (start < end ? last < tile_items : blockIdx.x == 0)
                job.out[segment_in_row(row)] = start < end ? scanned[last] : of_nothing();
        }
    }
}

// Enough for the offsets, and for there to be no more tiles than SMs.
inline uint64_t threads_needed(const SegmentsJob &job) {
    const uint64_t most_tiles = std::min(device_limits().sms, Posts::MOST);
    return max_u64(ceil_div(job.segments.count, OFFSET_ROWS), ceil_div(job.n, most_tiles * ITEMS));
}

inline bool suits(const SegmentsJob &job) {
    return threads_needed(job) <= MOST_THREADS;
}

// One block, if that is enough. Otherwise smaller ones, whose warps wait less for their turns.
template <bool SCANS>
cudaError_t launch_tiles(const SegmentsJob &job, Posts posts, cudaStream_t stream) {
    const uint64_t for_all = ceil_div(job.n, ITEMS),
                   wanted = for_all <= MOST_THREADS ? max_u64(for_all, 1) : MOST_THREADS / 2;
    const int threads = round_up(max_u64(wanted, threads_needed(job)), WARP);
    const unsigned tiles = max_u64(ceil_div(for_all, threads), 1);
    const Launch shape = {tiles, threads, SCANS ? 0 : threads * ITEMS * sizeof(elem), stream};
    const auto kernel = job.segments.size == sizeof(uint64_t) ? in_tiles<SCANS, uint64_t>
                                                              : in_tiles<SCANS, uint32_t>;
    Open *const opens = static_cast<Open *>(posts.start);
    return tiles == 1 ? launch(kernel, shape, job, opens) : try_together(kernel, shape, job, opens);
}

} // namespace
} // namespace few
