// What the rungs of the two segmented ladders have in common.
#pragma once

#include <climits>

#include "gpu/device/operator.cuh"
#include "suites/segments/arguments.h"

inline const rungs_segmented_args &arguments_of(const rungs_call *call) {
    return *RUNGS_ARGUMENTS(rungs_segmented_args, call);
}

// A grid with so many threads for each segment, or as many blocks as a grid can have.
inline unsigned blocks_for_segments(rungs_segments segments, int threads_each, int block) {
    return std::clamp<uint64_t>(ceil_div(segments.count, block / threads_each), 1, INT_MAX);
}

// For a rung that would take a large part of a second over one segment.
template <int MOST_BITS>
const char *refuses_long_segments(const rungs_call *call) {
    const rungs_segmented_args &args = arguments_of(call);
    return args.n >> MOST_BITS > args.segments.count
               ? "its segments are so long that this rung would take too long over each"
               : nullptr;
}
