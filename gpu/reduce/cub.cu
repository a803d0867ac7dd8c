// Baseline: cub::DeviceReduce, with 32-bit offsets wherever they suffice, or cub::DeviceScan where
// the operator does not commute (keep_last.cuh).
#include "core/operator.h"

#if OPERATOR_COMMUTES
#include <cub/device/device_reduce.cuh>
#else
#include <cub/device/device_scan.cuh>

#include "gpu/reduce/keep_last.cuh"
#endif

#include "gpu/baselines/cub.cuh"
#include "gpu/baselines/functor.cuh"

namespace {

#if OPERATOR_COMMUTES

template <class Length>
cudaError_t reduce_length(void *scratch, size_t &bytes, const rungs_call *call, Length n) {
    return cub::DeviceReduce::Reduce(scratch, bytes, static_cast<const elem *>(call->reduce.in),
                                     static_cast<elem *>(call->reduce.out), n, Functor(),
                                     n > 0 ? identity() : of_nothing(), call->stream);
}

cudaError_t reduce(void *scratch, size_t &bytes, const rungs_call *call) {
    const uint64_t n = call->reduce.n;
    return n > INT_MAX ? reduce_length(scratch, bytes, call, n)
                       : reduce_length(scratch, bytes, call, static_cast<int>(n));
}

#else

cudaError_t reduce(void *scratch, size_t &bytes, const rungs_call *call) {
    static const elem empty = of_nothing();
    const int n = static_cast<int>(call->reduce.n);
    elem *out = static_cast<elem *>(call->reduce.out);
    if (n == 0 && scratch)
        return cudaMemcpyAsync(out, &empty, sizeof empty, cudaMemcpyHostToDevice, call->stream);
    return cub::DeviceScan::InclusiveScan(scratch, bytes,
                                          static_cast<const elem *>(call->reduce.in),
                                          KeepLast{out, n - 1}, Functor(), n, call->stream);
}

#endif

const char *refuses(const rungs_call *call) {
    return call->reduce.n > INT_MAX && !OPERATOR_COMMUTES ? CUB_TOO_LONG : nullptr;
}

const rungs_rung rung = {
    .problem = "reduce",
    .name = "gpu/cub",
    .variant = RUNGS_VARIANT,
    .idea =
        OPERATOR_COMMUTES
            ? "CUB's reduction in two launches, with its scratch allocated beforehand."
            : "CUB's scan, keeping only its last result, since its reduction reorders operands.",
    .work = "O(n)",
    .depth = "O(n / threads)",
    .flags = RUNGS_BASELINE | RUNGS_NARROW_CARRY,
    .refuses = refuses,
    .scratch_bytes = cub_scratch_bytes<reduce>,
    .run = run_cub<reduce>,
};
RUNGS_REGISTER(rung)

} // namespace
