// Baseline: thrust::reduce_by_key over a sequence of ones. It returns the count to the host, so
// even the cached form waits.

// CCCL 3.5 deprecates Thrust's constant_iterator, and CUDA 12 has no other.
#define CCCL_IGNORE_DEPRECATED_API
#include <thrust/iterator/constant_iterator.h>
#include <thrust/reduce.h>

#include "gpu/baselines/thrust.cuh"

namespace {

void encode(const ThrustPolicy &policy, const rungs_call *call) {
    const rungs_rle_encode_args &args = call->rle_encode;
    auto ends =
        thrust::reduce_by_key(policy, args.in, args.in + args.n,
                              thrust::constant_iterator<uint32_t>(1), args.values, args.lengths);
    keep_count(ends.first - args.values);
}

const char *refuses(const rungs_call *call) {
    return call->rle_encode.n > RUNGS_MAX_RUN ? "it cannot cut a run at 2^32-1" : nullptr;
}

rungs_status translate(const rungs_call *call) {
    return deliver_count(call->rle_encode.runs, call);
}

constexpr rungs_rung description = {
    .problem = "rle-encode",
    .idea = "thrust::reduce_by_key as people call it: it allocates its scratch, and waits.",
    .work = "O(n)",
    .depth = "O(tiles) at worst",
    .refuses = refuses,
    .translate = translate,
};
REGISTER_THRUST_RUNGS(encode, description)

} // namespace
