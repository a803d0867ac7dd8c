// Baseline: thrust::reduce. It returns the total to the host, so even the cached form waits.
#include <thrust/reduce.h>

#include "gpu/baselines/functor.cuh"
#include "gpu/baselines/thrust.cuh"

namespace {

elem total;

void reduce(const ThrustPolicy &policy, const rungs_call *call) {
    const elem *in = static_cast<const elem *>(call->reduce.in);
    total = thrust::reduce(policy, in, in + call->reduce.n, identity(), Functor());
}

rungs_status translate(const rungs_call *call) {
    return status_of(cudaMemcpyAsync(call->reduce.out, &total, sizeof total, cudaMemcpyHostToDevice,
                                     call->stream));
}

constexpr rungs_rung description = {
    .problem = "reduce",
    .variant = RUNGS_VARIANT,
    .idea = "thrust::reduce as people call it: it allocates its scratch, and waits.",
    .work = "O(n)",
    .depth = "O(n / threads)",
    .flags = RUNGS_NARROW_CARRY,
    .translate = translate,
};
REGISTER_THRUST_RUNGS(reduce, description)

} // namespace
