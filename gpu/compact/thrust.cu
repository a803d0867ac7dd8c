// Baseline: thrust::copy_if. It returns the count to the host, so even the cached form waits.
#include <thrust/copy.h>

#include "gpu/baselines/thrust.cuh"
#include "gpu/compact/baselines.cuh"

namespace {

void compact(const ThrustPolicy &policy, const rungs_call *call) {
    const elem *in = static_cast<const elem *>(call->compact.in);
    elem *out = static_cast<elem *>(call->compact.out);
    keep_count(thrust::copy_if(policy, in, in + call->compact.n, out, NonZero()) - out);
}

rungs_status translate(const rungs_call *call) {
    return deliver_count(call->compact.kept, call);
}

constexpr rungs_rung description = {
    .problem = "compact",
    .variant = RUNGS_VARIANT,
    .idea = "thrust::copy_if as people call it: it allocates its scratch, and waits.",
    .work = "O(n)",
    .depth = "O(tiles) at worst",
    .refuses = refuses_huge_selection,
    .translate = translate,
};
REGISTER_THRUST_RUNGS(compact, description)

} // namespace
