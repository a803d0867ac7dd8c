// Painting the image with a team of warps.
#pragma once

#include "gpu/device/warp.cuh"
#include "suites/mandelbrot/orbit.h"

constexpr int SCHEDULERS_PER_SM = 4;

// The scratch holds the number of pieces that have been claimed.
size_t team_scratch_bytes(const rungs_call *call);
unsigned long long *cleared_counter(const rungs_call *call);

__device__ inline uint64_t claim_for_warp(unsigned long long *claimed) {
    return from_lane<uint64_t>(lane_index() == 0 ? atomicAdd(claimed, 1) : 0, 0);
}

// Uses the call's `partition`.
rungs_status paint_with_team(const rungs_call *call, unsigned blocks, int warps_in_a_block);
