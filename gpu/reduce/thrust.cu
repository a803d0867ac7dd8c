// Baseline: thrust::reduce. It returns the total to the host, so even the cached form waits. Where
// the operator does not commute, it is thrust::inclusive_scan (keep_last.cuh).
#include "core/operator.h"

#if OPERATOR_COMMUTES
#include <thrust/reduce.h>
#else
#include <thrust/scan.h>

#include "gpu/reduce/keep_last.cuh"
#endif

#include "gpu/baselines/functor.cuh"
#include "gpu/baselines/thrust.cuh"

namespace {

elem total;

void reduce(const ThrustPolicy &policy, const rungs_call *call) {
    const elem *in = static_cast<const elem *>(call->reduce.in);
    const std::ptrdiff_t n = call->reduce.n;
#if OPERATOR_COMMUTES
    total = thrust::reduce(policy, in, in + n, n > 0 ? identity() : of_nothing(), Functor());
#else
    total = of_nothing();
    thrust::inclusive_scan(policy, in, in + n,
                           KeepLast{static_cast<elem *>(call->reduce.out), n - 1}, Functor());
#endif
}

rungs_status translate(const rungs_call *call) {
    if (!OPERATOR_COMMUTES && call->reduce.n > 0)
        return RUNGS_OK;
    return status_of(cudaMemcpyAsync(call->reduce.out, &total, sizeof total, cudaMemcpyHostToDevice,
                                     call->stream));
}

constexpr rungs_rung description = {
    .problem = "reduce",
    .variant = RUNGS_VARIANT,
    .idea =
        OPERATOR_COMMUTES
            ? "thrust::reduce as people call it: it allocates its scratch, and waits."
            : "Thrust's scan, keeping only its last result: it allocates its scratch, and waits.",
    .work = "O(n)",
    .depth = "O(n / threads)",
    .flags = RUNGS_NARROW_CARRY,
    .translate = translate,
};
REGISTER_THRUST_RUNGS(reduce, description)

} // namespace
