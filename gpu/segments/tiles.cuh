// How the kernel for short inputs (short_input.cuh) gives each block a tile of elements, and the
// segments that touch it.
#pragma once

#include "gpu/device/vector.cuh"
#include "gpu/segments/job.cuh"

namespace brief {
namespace {

constexpr int MOST_THREADS = 1024, ITEMS = sizeof(elem) > 8 ? 2 : 4, OFFSET_ROWS = 4;

struct Tile {
    uint32_t begin, end, first_segment, end_segment;
};

__device__ inline uint32_t tile_room() {
    return blockDim.x * ITEMS;
}

// Where segments are few, every block takes them all, and can ask for its elements at once.
__device__ inline Tile tile_of_all_segments(const SegmentsJob &job) {
    const uint32_t begin = blockIdx.x * tile_room();
    return {begin, min(begin + tile_room(), static_cast<uint32_t>(job.n)), 0,
            static_cast<uint32_t>(job.segments.count)};
}

// Otherwise the tiles share out a path on which two segments weigh as much as an element.
__host__ __device__ inline uint64_t steps_in(uint64_t elements, uint64_t segments) {
    return elements + segments / 2;
}

// Each thread has the start of one segment in every `stride`, which is all the search there is. A
// tile takes the segments between two of these. Whatever the offsets are, it lies within the input,
// and every segment falls to some tile. No segment of a thread's is longer than `longest`.
__device__ inline Tile tile_by_sample(const SegmentsJob &job, uint32_t stride, uint32_t start,
                                      uint32_t &longest) {
    __shared__ uint32_t starts[MOST_THREADS + 1];
    auto segment_of = [&](uint32_t thread) {
        return min(thread * stride, static_cast<uint32_t>(job.segments.count));
    };
    starts[threadIdx.x] = start;
    if (threadIdx.x == 0)
        starts[blockDim.x] = job.n;
    const uint32_t own_step = steps_in(start, segment_of(threadIdx.x));
    uint32_t passed[2], cuts[2];
#pragma unroll
    for (int k = 0; k < 2; k++) {
        const uint32_t step = (blockIdx.x + k) * tile_room();
        passed[k] = max(__syncthreads_count(own_step <= step), 1);
        cuts[k] = min(step - static_cast<uint32_t>(steps_in(0, segment_of(passed[k] - 1))),
                      starts[passed[k]]);
    }
    longest = starts[threadIdx.x + 1] - start;
    return {cuts[0], min(max(cuts[0], cuts[1]), cuts[0] + tile_room()), segment_of(passed[0] - 1),
            segment_of(passed[1])};
}

// The blocks bring all of an array into the L2 cache, before any knows its own part.
__device__ inline void prefetch_together(const void *array, uint32_t bytes) {
#pragma unroll 1
    for (uint32_t at = (blockIdx.x * blockDim.x + threadIdx.x) * SECTOR_BYTES; at < bytes;
         at += gridDim.x * blockDim.x * SECTOR_BYTES)
        prefetch(static_cast<const char *>(array) + at);
}

// Calls visit(segment, start, end) for this thread's share of the tile's segments.
template <bool HAS_MANY, class Offset, class Visit>
__device__ void for_each_segment(const Offset *offsets, Tile tile, Visit visit) {
    uint32_t first = tile.first_segment + threadIdx.x;
#pragma unroll 1
    do {
        Offset starts[OFFSET_ROWS], ends[OFFSET_ROWS];
#pragma unroll
        for (int row = 0; row < OFFSET_ROWS; row++) {
            starts[row] = __ldg(offsets + min(first + row * blockDim.x, tile.end_segment));
            ends[row] = __ldg(offsets + min(first + row * blockDim.x + 1, tile.end_segment));
        }
#pragma unroll
        for (int row = 0; row < OFFSET_ROWS && first + row * blockDim.x < tile.end_segment; row++)
            visit(first + row * blockDim.x, starts[row], ends[row]);
    } while (HAS_MANY && (first += OFFSET_ROWS * blockDim.x) < tile.end_segment);
}

} // namespace
} // namespace brief
