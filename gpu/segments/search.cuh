// Finding both ends of a stretch of the path at once, one in each half of a warp.
#pragma once

#include "gpu/device/warp.cuh"
#include "suites/segments/path.h"

constexpr int HALF_WARP = WARP / 2;

// How many of 0 to count - 1 have `is_before`, which is true and then false. Each round tries 16
// places, and costs a trip to memory. So the first tries places near a guess, at distances that
// grow fourfold.
template <class IsBefore>
__device__ uint64_t count_before(uint64_t count, uint64_t guess, IsBefore is_before) {
    const int own = lane_index() % HALF_WARP, first_lane = lane_index() - own;
    constexpr int MIDDLE = HALF_WARP / 2;
    uint64_t low = 0, high = count;
    uint64_t place = own < MIDDLE ? guess - min_u64(guess, 1 << 2 * (MIDDLE - 1 - own))
                                  : guess + (1 << 2 * (own - MIDDLE) >> 2);
    while (__any_sync(ALL_LANES, low < high)) {
        const bool is_searching = low < high;
        place = min_u64(place, high - 1);
        const unsigned votes = __ballot_sync(ALL_LANES, is_searching && is_before(place));
        const int passed = __popc(votes >> first_lane & 0xffff);
        const uint64_t last_before = from_lane(place, first_lane + passed - 1),
                       first_after = from_lane(place, first_lane + passed);
        low = is_searching && passed > 0 ? last_before + 1 : low;
        high = is_searching && passed < HALF_WARP ? first_after : high;
        place = low + (high - low) * (2 * own + 1) / WARP;
    }
    return low;
}

// Stretch `own` of so many equal ones. `fetch` is first told where it would start if the segments
// were all alike.
template <int STEPS_IN_END, class Fetch>
__device__ stretch find_stretch(rungs_segments segments, uint64_t n, double segments_in_step,
                                unsigned own, unsigned stretches, Fetch fetch) {
    const uint64_t length = path_length(segments, n, STEPS_IN_END);
    const unsigned cut = own + lane_index() / HALF_WARP;
    const bool is_last = cut == stretches;
    const uint64_t step =
        is_last ? length : min_u64(cut * (length / static_cast<double>(stretches)), length);
    const uint64_t guess = step * segments_in_step;
    fetch(from_lane(path_point{step - min_u64(step, STEPS_IN_END * guess), guess}, 0));
    const uint64_t ended =
        count_before(is_last || cut == 0 ? 0 : segments.count, guess,
                     [&](uint64_t s) { return has_ended_by(segments, s, step, STEPS_IN_END); });
    const path_point point =
        point_at(segments, n, step, is_last ? segments.count : ended, STEPS_IN_END);
    return {from_lane(point, 0), from_lane(point, HALF_WARP)};
}
