// Baseline: thrust::stable_sort. It sorts in place, so the input is first copied to the output.
#include <thrust/sort.h>

#include "core/element.h"
#include "gpu/baselines/thrust.cuh"
#include "suites/sort/arguments.h"

namespace {

void sort(const ThrustPolicy &policy, const rungs_call *call) {
    const rungs_sort_args &args = *RUNGS_ARGUMENTS(rungs_sort_args, call);
    elem *keys = static_cast<elem *>(args.sorted);
    cudaMemcpyAsync(keys, args.keys, args.n * sizeof(elem), cudaMemcpyDeviceToDevice, call->stream);
    if (args.pairs) {
        cudaMemcpyAsync(args.sorted_values, args.values, args.n * sizeof(uint32_t),
                        cudaMemcpyDeviceToDevice, call->stream);
        thrust::stable_sort_by_key(policy, keys, keys + args.n, args.sorted_values);
    } else {
        thrust::stable_sort(policy, keys, keys + args.n);
    }
}

constexpr rungs_rung description = {
    .problem = "sort",
    .variant = RUNGS_VARIANT,
    .idea = "A copy and thrust::stable_sort, as people call it: it allocates, and waits.",
    .work = "O(dn)",
    .depth = "O(d tiles) at worst",
};
REGISTER_THRUST_RUNGS(sort, description)

} // namespace
