// The choice among the three kernels that do a whole job in one launch.
#pragma once

#include "gpu/segments/along_path.cuh"
#include "gpu/segments/few_segments.cuh"
#include "gpu/segments/long_segments.cuh"

// A process that has only a share of the card may have no room for every block. A walk takes any.
template <bool SCANS>
static rungs_status run_in_one_launch(const SegmentsJob &job, Posts posts, cudaStream_t stream) {
    cudaError_t error = cudaErrorCooperativeLaunchTooLarge;
    if (few::suits(job))
        error = few::launch_tiles<SCANS>(job, posts, stream);
    else if constexpr (!SCANS && lengthy::TAKES_OPERATOR)
        error = lengthy::suits(job) ? lengthy::launch_blocks<Open>(job, posts, stream) : error;
    return error == cudaErrorCooperativeLaunchTooLarge ? run_along_path<SCANS>(job, posts, stream)
                                                       : status_of(error);
}
