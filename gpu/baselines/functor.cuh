// The operator as a function object for CUB and Thrust. The libraries' own is used where it gives
// the right answer, because any other type drops CUB to an untuned policy. Their minimum and
// maximum of floats do not: a NaN wins or loses according to which operand it is.
#pragma once

#include <cub/thread/thread_operators.cuh>
#include <cub/version.cuh>
#include <cuda/functional>

#include "core/operator.h"

#if defined(OPERATOR_IS_SUM) && CUB_VERSION >= 200800
using Functor = cuda::std::plus<>;
#elif defined(OPERATOR_IS_SUM)
using Functor = cub::Sum;
#elif defined(OPERATOR_IS_MAX) && !ELEM_IS_FLOAT && CUB_VERSION >= 200800
using Functor = cuda::maximum<>;
#elif defined(OPERATOR_IS_MAX) && !ELEM_IS_FLOAT
using Functor = cub::Max;
#elif defined(OPERATOR_IS_MIN) && !ELEM_IS_FLOAT && CUB_VERSION >= 200800
using Functor = cuda::minimum<>;
#elif defined(OPERATOR_IS_MIN) && !ELEM_IS_FLOAT
using Functor = cub::Min;
#else
namespace {
struct Functor {
    __host__ __device__ elem operator()(elem earlier, elem later) const {
        return combine(earlier, later);
    }
};
} // namespace
#endif
