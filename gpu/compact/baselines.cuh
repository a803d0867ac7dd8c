// What the CUB and Thrust compactions share, Thrust's being CUB's underneath.
#pragma once

#include "core/element.h"
#include "rungs_plugin.h"

namespace {

struct NonZero {
    __host__ __device__ bool operator()(elem value) const { return value != 0; }
};

const char *refuses_huge_selection(const rungs_call *call) {
    return call->compact.n > uint64_t{1} << 31 ? "CUB 3.0.1's selection faults on 2^32+1 kept "
                                                 "elements, so it is not tried past 2^31"
                                               : nullptr;
}

} // namespace
