// The operator as a function object for CUB and Thrust. Sums and maxima use the libraries' own,
// because any other type drops CUB to an untuned policy.
#pragma once

#include <cub/thread/thread_operators.cuh>
#include <cub/version.cuh>
#include <cuda/functional>

#include "core/operator.h"

#if defined(OPERATOR_IS_SUM) && CUB_VERSION >= 200800
using Functor = cuda::std::plus<>;
#elif defined(OPERATOR_IS_SUM)
using Functor = cub::Sum;
#elif defined(OPERATOR_IS_MAX) && CUB_VERSION >= 200800
using Functor = cuda::maximum<>;
#elif defined(OPERATOR_IS_MAX)
using Functor = cub::Max;
#else
namespace {
struct Functor {
    __host__ __device__ elem operator()(elem earlier, elem later) const {
        return combine(earlier, later);
    }
};
} // namespace
#endif
