// The work is split evenly, by elements and segments together: every thread takes the same number
// of steps along the merge path (gpu/segments/merge_path.cuh). It writes a result for each segment
// that it closes. The first of those may have begun in earlier threads, or tiles, whose part is
// added after a segmented scan of what each left open.
//
// Work O(n + s) for s segments, beside the searches; depth O(log s + tiles / 1024). Its speed
// hardly depends on the lengths. What limits it is a search for every few steps, and loads that
// wait for the step before.
#include "gpu/segments/merge_path.cuh"

namespace {

using Open = Segmented<ElemOp>;

__global__ __launch_bounds__(THREADS) void reduce_tiles(rungs_segmented_args args, Tiles tiles) {
    const elem *in = static_cast<const elem *>(args.in);
    elem *out = static_cast<elem *>(args.out);
    const Point tile_start = tiles.cuts[blockIdx.x], tile_end = tiles.cuts[blockIdx.x + 1];
    const Point start = search(args.segments, thread_index() * STEPS, tile_start, tile_end);

    Point at = start;
    elem total = identity();
    for (int k = 0; k < STEPS && at.step() < tile_end.step(); k++) {
        if (at.element < segment_start(args.segments, at.segment + 1)) {
            total = combine(total, in[at.element++]);
        } else {
            const bool is_empty = segment_start(args.segments, at.segment) == at.element;
            out[at.segment++] = is_empty ? of_nothing() : total;
            total = identity();
        }
    }

    const bool closed_any = at.segment > start.segment;
    const Scanned<Open> threads = block_scan<Open>({total, closed_any});
    if (closed_any)
        out[start.segment] = combine(threads.before.open, out[start.segment]);
    if (threadIdx.x == 0)
        tiles.tails[blockIdx.x] = {widen(threads.total.open), threads.total.restarts};
}

__global__ void add_earlier_tiles(elem *out, Tiles tiles) {
    const uint64_t t = thread_index();
    if (t >= tiles.count)
        return;
    const uint64_t first = tiles.cuts[t].segment;
    if (first < tiles.cuts[t + 1].segment)
        out[first] = narrow(combine_carries(tiles.tails[t].open, widen(out[first])));
}

rungs_status run(const rungs_call *call) {
    const rungs_segmented_args &args = arguments_of(call);
    Scratch scratch(call->scratch);
    const Tiles tiles(scratch, args);
    const unsigned thread_a_tile = blocks_for(tiles.count + 1, THREADS);
    cut_into_tiles<<<thread_a_tile, THREADS, 0, call->stream>>>(args, tiles.cuts, tiles.count);
    reduce_tiles<<<tiles.count, THREADS, 0, call->stream>>>(args, tiles);
    scan_across_tiles<<<1, 1024, 0, call->stream>>>(tiles.tails, tiles.count);
    add_earlier_tiles<<<thread_a_tile, THREADS, 0, call->stream>>>(static_cast<elem *>(args.out),
                                                                   tiles);
    return launch_status();
}

const rungs_rung rung = {
    .problem = "segmented-reduce",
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
