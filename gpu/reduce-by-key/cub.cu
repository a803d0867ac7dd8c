// Baseline: cub::DeviceReduce::ReduceByKey, with 32-bit offsets.
#include <cub/device/device_reduce.cuh>

#include "gpu/baselines/cub.cuh"
#include "gpu/baselines/functor.cuh"
#include "suites/reduce-by-key/arguments.h"

namespace {

template <class Key>
cudaError_t reduce_with(void *scratch, size_t &bytes, const rungs_call *call) {
    const rungs_reduce_by_key_args &args = *RUNGS_ARGUMENTS(rungs_reduce_by_key_args, call);
    return cub::DeviceReduce::ReduceByKey(
        scratch, bytes, static_cast<const Key *>(args.keys.in), static_cast<Key *>(args.keys.out),
        static_cast<const elem *>(args.in), static_cast<elem *>(args.out), args.runs, Functor(),
        static_cast<int>(args.n), call->stream);
}

cudaError_t reduce(void *scratch, size_t &bytes, const rungs_call *call) {
    return RUNGS_ARGUMENTS(rungs_reduce_by_key_args, call)->keys.size == 4
               ? reduce_with<uint32_t>(scratch, bytes, call)
               : reduce_with<uint64_t>(scratch, bytes, call);
}

const char *refuses(const rungs_call *call) {
    return RUNGS_ARGUMENTS(rungs_reduce_by_key_args, call)->n > INT_MAX ? CUB_TOO_LONG : nullptr;
}

const rungs_rung rung = {
    .problem = "reduce-by-key",
    .name = "gpu/cub",
    .variant = RUNGS_VARIANT,
    .idea = "CUB's single-pass reduction by key, with its scratch allocated beforehand.",
    .work = "O(n)",
    .depth = "O(tiles) at worst",
    .flags = RUNGS_BASELINE | RUNGS_NARROW_CARRY,
    .refuses = refuses,
    .scratch_bytes = cub_scratch_bytes<reduce>,
    .run = run_cub<reduce>,
};
RUNGS_REGISTER(rung)

} // namespace
