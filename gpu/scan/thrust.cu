// Baseline: thrust::inclusive_scan and thrust::exclusive_scan.
#include <thrust/scan.h>

#include "gpu/baselines/functor.cuh"
#include "gpu/baselines/thrust.cuh"
#include "gpu/scan/exclusive_start.cuh"

namespace {

void scan(const ThrustPolicy &policy, const rungs_call *call) {
    const elem *in = static_cast<const elem *>(call->scan.in);
    elem *out = static_cast<elem *>(call->scan.out);
    if (call->scan.kind == RUNGS_EXCLUSIVE)
        thrust::exclusive_scan(policy, in, in + call->scan.n, out, identity(), Functor());
    else
        thrust::inclusive_scan(policy, in, in + call->scan.n, out, Functor());
}

constexpr rungs_rung description = {
    .problem = "scan",
    .variant = RUNGS_VARIANT,
    .idea = "Thrust's scan as people call it: it allocates its scratch, and waits.",
    .work = "O(n)",
    .depth = "O(tiles) at worst",
    .flags = RUNGS_NARROW_CARRY,
    .translate = mend_exclusive_start,
};
REGISTER_THRUST_RUNGS(scan, description)

} // namespace
