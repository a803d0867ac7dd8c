// Baseline: cub::DeviceReduce, with 32-bit offsets wherever they suffice.
#include <cub/device/device_reduce.cuh>

#include "gpu/baselines/cub.cuh"
#include "gpu/baselines/functor.cuh"

namespace {

template <class Length>
cudaError_t reduce_length(void *scratch, size_t &bytes, const rungs_call *call, Length n) {
    return cub::DeviceReduce::Reduce(scratch, bytes, static_cast<const elem *>(call->reduce.in),
                                     static_cast<elem *>(call->reduce.out), n, Functor(),
                                     identity(), call->stream);
}

cudaError_t reduce(void *scratch, size_t &bytes, const rungs_call *call) {
    const uint64_t n = call->reduce.n;
    return n > INT_MAX ? reduce_length(scratch, bytes, call, n)
                       : reduce_length(scratch, bytes, call, static_cast<int>(n));
}

const rungs_rung rung = {
    .problem = "reduce",
    .name = "gpu/cub",
    .variant = RUNGS_VARIANT,
    .idea = "CUB's reduction in two launches, with its scratch allocated beforehand.",
    .work = "O(n)",
    .depth = "O(n / threads)",
    .flags = RUNGS_BASELINE | RUNGS_NARROW_CARRY,
    .scratch_bytes = cub_scratch_bytes<reduce>,
    .run = run_cub<reduce>,
};
RUNGS_REGISTER(rung)

} // namespace
