// The operator that this file is being compiled for, in the form that warp.cuh takes.
#pragma once

#include "core/operator.h"
#include "gpu/device/warp.cuh"

// Sums are named as such, since a warp has instructions of its own for them.
#if defined(OPERATOR_IS_SUM)
using ElemOp = Sum<elem>;
using CarryOp = Sum<carry>;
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

// The working form of an element, in which combining is cheapest: the element itself, or for a
// minimum or a maximum, its strength (core/operators/extreme.h).
#ifdef OPERATOR_IS_EXTREME
using WorkingOp = Max<strength>;
RUNGS_INLINE strength to_working(elem value) {
    return strength_of(value);
}
RUNGS_INLINE elem from_working(strength value) {
    return with_strength(value);
}

template <>
[[maybe_unused]] __device__ inline elem warp_reduce<ElemOp>(elem value) {
    return from_working(warp_reduce<WorkingOp>(to_working(value)));
}
#else
using WorkingOp = ElemOp;
RUNGS_INLINE elem to_working(elem value) {
    return value;
}
RUNGS_INLINE elem from_working(elem value) {
    return value;
}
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
