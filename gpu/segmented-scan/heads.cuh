// Turns offsets into a bit for each element, set where a segment starts. The work goes by offsets
// alone, so it is even whatever the lengths are.
#pragma once

#include "gpu/device/grid.cuh"
#include "gpu/device/vector.cuh"
#include "gpu/segments/search.cuh"
#include "suites/segments/path.h"

namespace {

constexpr int MARKING_THREADS = 1024;

// For the elements from `first` up to `end`. `bits` is aligned, and has room to the next 16 bytes.
struct Marking {
    rungs_segments segments;
    uint64_t n, first, end;
    uint32_t *bits, *status;
};

// A thread takes a few neighbouring segments, and sets the bits that share a word together.
template <class Offset>
__device__ bool mark_segments(const Marking &job, uint64_t low, uint64_t high) {
    constexpr int EACH = 4;
    const Offset *const offsets = static_cast<const Offset *>(job.segments.offsets);
    bool is_sound = true;
    for (uint64_t s = low + EACH * thread_index(); s < high; s += EACH * thread_count()) {
        Offset starts[EACH + 1];
#pragma unroll
        for (int k = 0; k <= EACH; k++)
            starts[k] = __ldg(offsets + min_u64(s + k, high));
        uint32_t word = 0;
#pragma unroll
        for (int k = 0; k < EACH; k++) {
            const uint64_t at = starts[k] - job.first;
            is_sound &= starts[k] <= starts[k + 1];
            word |= uint32_t{starts[k] != starts[k + 1]} << at % 32;
            if (k + 1 == EACH || starts[k] / 32 != starts[k + 1] / 32) {
                if (word && at / 32 <= (job.end - job.first - 1) / 32)
                    atomicOr(job.bits + at / 32, word);
                word = 0;
            }
        }
    }
    return is_sound;
}

__global__ __launch_bounds__(MARKING_THREADS,
                             1) void mark_heads(const __grid_constant__ Marking job) {
    if (thread_index() == 0 && job.first == 0)
        *job.status = RUNGS_OK;
    for (uint64_t i = thread_index(); i * 128 < job.end - job.first; i += thread_count())
        reinterpret_cast<uint4 *>(job.bits)[i] = {};

    __shared__ uint64_t segments_before[2];
    if (warp_index() == 0) {
        const uint64_t count = job.segments.count,
                       element = lane_index() < HALF_WARP ? job.first : job.end;
        const uint64_t found =
            count_before(element == 0 || element == job.n ? 0 : count,
                         static_cast<double>(element) / job.n * count,
                         [&](uint64_t s) { return segment_start(job.segments, s) < element; });
        if (lane_index() % HALF_WARP == 0)
            segments_before[lane_index() / HALF_WARP] = element == job.n ? count : found;
    }
    const bool spans = spans_the_elements(job.segments, job.n);
    cooperative_groups::this_grid().sync();

    const uint64_t low = segments_before[0], high = segments_before[1];
    const bool rises = job.segments.size == sizeof(uint64_t)
                           ? mark_segments<uint64_t>(job, low, high)
                           : mark_segments<uint32_t>(job, low, high);
    if (!spans || !rises)
        *job.status = RUNGS_DAMAGED_INPUT;
}

} // namespace
