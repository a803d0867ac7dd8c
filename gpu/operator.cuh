// The operator that this file is being compiled for, in the form that warp.cuh takes.
#pragma once

#include "core/operator.h"
#include "gpu/warp.cuh"

// Unnamed, because each operator's object file has its own.
namespace {

struct ElemOp {
    using type = elem;
    __device__ static elem identity() { return ::identity(); }
    __device__ static elem combine(elem earlier, elem later) { return ::combine(earlier, later); }
};

struct CarryOp {
    using type = carry;
    __device__ static carry identity() { return widen(::identity()); }
    __device__ static carry combine(carry earlier, carry later) {
        return combine_carries(earlier, later);
    }
};

#ifdef OPERATOR_IS_ORDERED
[[maybe_unused]] constexpr bool ORDER_MATTERS = true;
#else
[[maybe_unused]] constexpr bool ORDER_MATTERS = false;
#endif

} // namespace
