// The predicate that CUB and Thrust are given.
#pragma once

#include "core/element.h"

namespace {

struct NonZero {
    __host__ __device__ bool operator()(elem value) const { return value != 0; }
};

} // namespace
