// The operator that this file is being compiled for, in the form that warp.cuh takes.
#pragma once

#include "core/operator.h"
#include "gpu/device/warp.cuh"

// Sums and maxima are named as such, since a warp has instructions of its own for them.
#if defined(OPERATOR_IS_SUM)
using ElemOp = Sum<elem>;
using CarryOp = Sum<carry>;
#elif defined(OPERATOR_IS_MAX)
using ElemOp = Max<elem>;
using CarryOp = ElemOp;
#else
// Unnamed, because each operator's object file has its own.
namespace {
struct ElemOp {
    using type = elem;
    static constexpr bool COMMUTES = OPERATOR_COMMUTES;
    __device__ static elem identity() { return ::identity(); }
    __device__ static elem combine(elem earlier, elem later) { return ::combine(earlier, later); }
};
} // namespace
using CarryOp = ElemOp;
#endif

[[maybe_unused]] constexpr bool ORDER_MATTERS = !ElemOp::COMMUTES;

// Whether of_nothing() differs from identity(), as +0 does from a float sum's -0.
#ifdef OPERATOR_IS_SUM
[[maybe_unused]] constexpr bool HAS_TWO_ZEROS = ELEM_IS_FLOAT;
#else
[[maybe_unused]] constexpr bool HAS_TWO_ZEROS = false;
#endif

// Where a rung has written the identity as a result with no terms, makes that of_nothing().
[[maybe_unused]] static void write_empty_sum(void *result, cudaStream_t stream) {
    if (HAS_TWO_ZEROS)
        cudaMemsetAsync(result, 0, sizeof(elem), stream);
}
