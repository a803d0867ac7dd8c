// The work is split evenly, by elements and segments together: every thread takes the same number
// of steps along the merge path (gpu/segments/merge_path.cuh). It walks them once to see what it
// leaves open, and after a segmented scan of those totals, again to write its results. The tiles do
// the same: one launch finds what each leaves open, and another scans it.
//
// Work O(n + s) for s segments, beside the searches; depth O(log s + tiles / 1024). Its speed
// hardly depends on the lengths. What limits it is a search for every few steps, and reading the
// input twice.
#include "gpu/segments/merge_path.cuh"

namespace {

using Open = Segmented<ElemOp>;

// A thread's steps, over its own items. With WRITES, they become the results.
template <bool WRITES>
__device__ Open walk(const rungs_segmented_args &args, Point at, Point tile_end, elem *item,
                     elem total) {
    const uint64_t first_segment = at.segment;
    for (int k = 0; k < STEPS && at.step() < tile_end.step(); k++) {
        if (at.element < segment_start(args.segments, at.segment + 1)) {
            const bool is_head = at.element == segment_start(args.segments, at.segment);
            const elem before = is_head ? of_nothing() : total;
            total = combine(total, *item);
            if (WRITES)
                *item = args.kind == RUNGS_EXCLUSIVE ? before : total;
            at.element++, item++;
        } else {
            total = identity();
            at.segment++;
        }
    }
    return {total, at.segment > first_segment};
}

template <bool WRITES>
__global__ __launch_bounds__(THREADS) void scan_tiles(rungs_segmented_args args, Tiles tiles) {
    __shared__ elem items[TILE_STEPS];
    const Point tile_start = tiles.cuts[blockIdx.x], tile_end = tiles.cuts[blockIdx.x + 1];
    const int count = tile_end.element - tile_start.element;
    for (int i = threadIdx.x; i < count; i += THREADS)
        items[i] = static_cast<const elem *>(args.in)[tile_start.element + i];
    const Point start = search(args.segments, thread_index() * STEPS, tile_start, tile_end);
    elem *const own = items + (start.element - tile_start.element);
    __syncthreads();

    const Scanned<Open> threads =
        block_scan<Open>(walk<false>(args, start, tile_end, own, identity()));
    if constexpr (WRITES) {
        const Open before_tile = {narrow(tiles.tails[blockIdx.x].open)};
        walk<true>(args, start, tile_end, own, Open::combine(before_tile, threads.before).open);
        __syncthreads();
        for (int i = threadIdx.x; i < count; i += THREADS)
            static_cast<elem *>(args.out)[tile_start.element + i] = items[i];
    } else if (threadIdx.x == 0) {
        tiles.tails[blockIdx.x] = {widen(threads.total.open), threads.total.restarts};
    }
}

rungs_status run(const rungs_call *call) {
    const rungs_segmented_args &args = arguments_of(call);
    Scratch scratch(call->scratch);
    const Tiles tiles(scratch, args);
    const unsigned thread_a_tile = blocks_for(tiles.count + 1, THREADS);
    cut_into_tiles<<<thread_a_tile, THREADS, 0, call->stream>>>(args, tiles.cuts, tiles.count);
    scan_tiles<false><<<tiles.count, THREADS, 0, call->stream>>>(args, tiles);
    scan_across_tiles<<<1, 1024, 0, call->stream>>>(tiles.tails, tiles.count);
    scan_tiles<true><<<tiles.count, THREADS, 0, call->stream>>>(args, tiles);
    return launch_status();
}

const rungs_rung rung = {
    .problem = "segmented-scan",
    .name = "gpu/merge-path",
    .variant = RUNGS_VARIANT,
    .idea = "Every thread takes the same number of elements and segment ends, found by a search.",
    .work = "O(n + s)",
    .depth = "O(log s + tiles / 1024)",
    .flags = RUNGS_REPEATABLE,
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
