// Baseline: cub::DeviceRadixSort, in the form that leaves its input unchanged.
#include <cub/device/device_radix_sort.cuh>

#include "core/element.h"
#include "gpu/baselines/cub.cuh"
#include "suites/sort/arguments.h"

namespace {

// With 32-bit offsets, which are the faster. A second instantiation would double a long compile.
cudaError_t sort(void *scratch, size_t &bytes, const rungs_call *call) {
    const rungs_sort_args &args = *RUNGS_ARGUMENTS(rungs_sort_args, call);
    const elem *keys = static_cast<const elem *>(args.keys);
    elem *sorted = static_cast<elem *>(args.sorted);
    const uint32_t n = args.n;
    constexpr int bits = 8 * sizeof(elem);
    return args.pairs
               ? cub::DeviceRadixSort::SortPairs(scratch, bytes, keys, sorted, args.values,
                                                 args.sorted_values, n, 0, bits, call->stream)
               : cub::DeviceRadixSort::SortKeys(scratch, bytes, keys, sorted, n, 0, bits,
                                                call->stream);
}

const char *refuses(const rungs_call *call) {
    return RUNGS_ARGUMENTS(rungs_sort_args, call)->n > INT_MAX ? CUB_TOO_LONG : nullptr;
}

const rungs_rung rung = {
    .problem = "sort",
    .name = "gpu/cub",
    .variant = RUNGS_VARIANT,
    .idea = "CUB's Onesweep radix sort, with its scratch allocated beforehand.",
    .work = "O(dn)",
    .depth = "O(d tiles) at worst",
    .flags = RUNGS_BASELINE,
    .refuses = refuses,
    .scratch_bytes = cub_scratch_bytes<sort>,
    .run = run_cub<sort>,
};
RUNGS_REGISTER(rung)

} // namespace
