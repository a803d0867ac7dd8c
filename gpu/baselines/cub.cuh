// What the gpu/cub rungs share.
#pragma once

#include <cub/version.cuh>

#include <climits>

#include "gpu/runtime/launch.cuh"
#include "rungs_plugin.h"

// CUB took only `int` lengths for scan and selection before 2.8.
constexpr bool CUB_TAKES_LONG_INPUTS = CUB_VERSION >= 200800;
constexpr char CUB_TOO_LONG[] = "this CUB call is built for fewer than 2^31 elements";

// A CUB call, which only sizes its scratch when that is null.
using CubCall = cudaError_t(void *scratch, size_t &bytes, const rungs_call *call);

template <CubCall *function>
size_t cub_scratch_bytes(const rungs_call *call) {
    size_t bytes = 0;
    function(nullptr, bytes, call);
    return bytes;
}

template <CubCall *function>
rungs_status run_cub(const rungs_call *call) {
    size_t bytes = call->scratch_bytes;
    return status_of(function(call->scratch, bytes, call));
}
