// The merge path, for the two gpu/merge-path rungs (Merrill and Garland, 2016).
//
// Merge the elements' indices with the segments' ends, as two sorted lists. A serial loop does just
// that: each of its n + s steps either takes an element or closes a segment. A binary search finds
// where that loop would be after any number of steps, so every thread can be given the same number.
#pragma once

#include "gpu/device/segmented.cuh"
#include "gpu/segments/rung.cuh"

namespace {

// An odd number of steps keeps neighbouring threads on different banks.
constexpr int THREADS = 256, STEPS = 7, TILE_STEPS = THREADS * STEPS;

// How many elements have been taken, and how many segments closed.
struct Point {
    uint64_t element, segment;
    __device__ uint64_t step() const { return element + segment; }
};

// The point after `step` steps, which lies between two others.
__device__ Point search(rungs_segments segments, uint64_t step, Point from, Point to) {
    step = min_u64(step, to.step());
    uint64_t low = from.segment, high = to.segment;
    while (low < high) {
        const uint64_t middle = (low + high) / 2;
        // Segment `middle` is closed once all of its elements and the earlier ends are passed.
        if (segment_start(segments, middle + 1) + middle < step)
            low = middle + 1;
        else
            high = middle;
    }
    return {step - low, low};
}

// Tile t runs from cuts[t] to cuts[t + 1].
__global__ void cut_into_tiles(rungs_segmented_args args, Point *cuts, uint64_t tiles) {
    const uint64_t t = thread_index();
    if (t <= tiles)
        cuts[t] = search(args.segments, t * TILE_STEPS, {0, 0}, {args.n, args.segments.count});
}

// A segment may run through many tiles. One block turns what each tile leaves open into what is
// open before it.
__global__ __launch_bounds__(1024) void scan_across_tiles(Segmented<CarryOp> *tails,
                                                          uint64_t tiles) {
    using Op = Segmented<CarryOp>;
    Op earlier = Op::identity();
    for (uint64_t first = 0; first < tiles; first += blockDim.x) {
        const uint64_t t = first + threadIdx.x;
        const Scanned<Op> scanned = block_scan<Op>(t < tiles ? tails[t] : Op::identity());
        if (t < tiles)
            tails[t] = Op::combine(earlier, scanned.before);
        earlier = Op::combine(earlier, scanned.total);
        __syncthreads();
    }
}

struct Tiles {
    unsigned count;
    Point *cuts;
    Segmented<CarryOp> *tails;

    Tiles(Scratch &scratch, const rungs_segmented_args &args)
        : count(blocks_for(args.n + args.segments.count, TILE_STEPS)),
          cuts(scratch.take<Point>(count + 1)), tails(scratch.take<Segmented<CarryOp>>(count)) {}
};

size_t scratch_bytes(const rungs_call *call) {
    return scratch_bytes_of<Tiles>(arguments_of(call));
}

} // namespace
