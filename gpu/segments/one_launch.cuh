// The choice among the three kernels that do a whole job in one launch.
#pragma once

#include "gpu/segments/along_path.cuh"
#include "gpu/segments/long_segments.cuh"
#include "gpu/segments/short_input.cuh"

// A process that has only a share of the card may have no room for every block. A walk takes any.
template <bool SCANS>
static rungs_status run_in_one_launch(const SegmentsJob &job, Posts posts, cudaStream_t stream) {
    auto or_walk = [&](cudaError_t error) {
        return error == cudaErrorCooperativeLaunchTooLarge
                   ? run_along_path<SCANS>(job, posts, stream)
                   : status_of(error);
    };
    if (const brief::Plan plan = brief::plan_for<SCANS>(job); plan.suits())
        return or_walk(brief::launch_tiles<SCANS>(job, plan, posts, stream));
    if constexpr (!SCANS && lengthy::TAKES_OPERATOR)
        if (lengthy::suits(job))
            return or_walk(lengthy::launch_blocks<Open>(job, posts, stream));
    return run_along_path<SCANS>(job, posts, stream);
}
