// Baseline: cub::DeviceSelect. Flagged takes a mask of bytes, and If a range. CUB has no call for a
// bitmap or for indices, so those go through the iterators that its documentation suggests.
#include <cub/device/device_select.cuh>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include "core/element.h"
#include "gpu/baselines/cub.cuh"
#include "suites/select/arguments.h"
#include "suites/select/interval.h"

namespace {

using Length = std::conditional_t<CUB_TAKES_LONG_INPUTS, int64_t, int>;

struct InRange {
    interval range;
    __host__ __device__ bool operator()(elem value) const {
        return !range.is_empty && interval_holds(range, value, sizeof value);
    }
};

struct BitIsSet {
    const uint8_t *mask;
    __host__ __device__ bool operator()(uint32_t i) const { return mask[i / 8] >> i % 8 & 1; }
};

cudaError_t selection(void *scratch, size_t &bytes, const rungs_call *call) {
    const rungs_select_args &args = *RUNGS_ARGUMENTS(rungs_select_args, call);
    const elem *in = static_cast<const elem *>(args.in);
    elem *out = static_cast<elem *>(args.out);
    const Length n = static_cast<Length>(args.n);
    const thrust::counting_iterator<uint32_t> positions(0);
    auto indices_by = [&](auto flags) {
        return cub::DeviceSelect::Flagged(scratch, bytes, positions, flags,
                                          static_cast<uint64_t *>(args.out), args.kept, n,
                                          call->stream);
    };
    auto either_by = [&](auto flags) {
        return args.indices ? indices_by(flags)
                            : cub::DeviceSelect::Flagged(scratch, bytes, in, flags, out, args.kept,
                                                         n, call->stream);
    };
    if (args.filter.by == RUNGS_BY_BYTES)
        return either_by(args.filter.mask);
    if (args.filter.by == RUNGS_BY_BITS)
        return either_by(thrust::make_transform_iterator(positions, BitIsSet{args.filter.mask}));
    const InRange in_range = {interval_of(args.filter, sizeof(elem))};
    return args.indices ? indices_by(thrust::make_transform_iterator(in, in_range))
                        : cub::DeviceSelect::If(scratch, bytes, in, out, args.kept, n, in_range,
                                                call->stream);
}

const char *refuses(const rungs_call *call) {
    return RUNGS_ARGUMENTS(rungs_select_args, call)->n > INT_MAX ? CUB_TOO_LONG : nullptr;
}

const rungs_rung rung = {
    .problem = "select",
    .name = "gpu/cub",
    .variant = RUNGS_VARIANT,
    .idea = "CUB's single-pass selection, with its scratch allocated beforehand.",
    .work = "O(n)",
    .depth = "O(tiles) at worst",
    .flags = RUNGS_BASELINE,
    .refuses = refuses,
    .scratch_bytes = cub_scratch_bytes<selection>,
    .run = run_cub<selection>,
};
RUNGS_REGISTER(rung)

} // namespace
