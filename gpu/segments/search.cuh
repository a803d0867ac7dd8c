// Finding two places among the offsets at once, one in each half of a warp.
#pragma once

#include "gpu/device/warp.cuh"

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
