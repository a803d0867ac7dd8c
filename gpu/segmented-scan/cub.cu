// Baseline: cub::DeviceSegmentedScan, which gives each segment a block. A CCCL from before that
// call scans by key instead (gpu/segments/by_key.cuh).
#if __has_include(<cub/device/device_segmented_scan.cuh>)
#include <cub/device/device_segmented_scan.cuh>

#include "gpu/baselines/cub.cuh"
#include "gpu/baselines/functor.cuh"
#include "gpu/segments/rung.cuh"

namespace {

constexpr bool IS_BY_KEY = false;

template <class Offset>
cudaError_t scan_with(void *scratch, size_t &bytes, const rungs_call *call) {
    const rungs_segmented_args &args = arguments_of(call);
    const elem *in = static_cast<const elem *>(args.in);
    elem *out = static_cast<elem *>(args.out);
    const Offset *starts = static_cast<const Offset *>(args.segments.offsets);
    const int64_t count = args.segments.count;
    if (args.kind == RUNGS_EXCLUSIVE)
        return cub::DeviceSegmentedScan::ExclusiveSegmentedScan(scratch, bytes, in, out, starts,
                                                                starts + 1, count, Functor(),
                                                                of_nothing(), call->stream);
    return cub::DeviceSegmentedScan::InclusiveSegmentedScan(
        scratch, bytes, in, out, starts, starts + 1, count, Functor(), call->stream);
}

cudaError_t scan(void *scratch, size_t &bytes, const rungs_call *call) {
    return arguments_of(call).segments.size == 8 ? scan_with<uint64_t>(scratch, bytes, call)
                                                 : scan_with<uint32_t>(scratch, bytes, call);
}

#else
#include "gpu/segments/by_key.cuh"

namespace {

constexpr bool IS_BY_KEY = true;

cudaError_t scan(void *scratch, size_t &bytes, const rungs_call *call) {
    Scratch pieces(scratch);
    elem *out = static_cast<elem *>(arguments_of(call).out);
    const cudaError_t error = arguments_of(call).kind == RUNGS_EXCLUSIVE
                                  ? scan_by_key<RUNGS_EXCLUSIVE>(pieces, call, out)
                                  : scan_by_key<RUNGS_INCLUSIVE>(pieces, call, out);
    bytes = pieces.bytes();
    return error;
}

#endif

const char *refuses(const rungs_call *call) {
    return IS_BY_KEY && arguments_of(call).n > INT_MAX ? CUB_TOO_LONG : nullptr;
}

const rungs_rung rung = {
    .problem = "segmented-scan",
    .name = "gpu/cub",
    .variant = RUNGS_VARIANT,
    .idea = IS_BY_KEY
                ? "Flags each segment's first element, and gives the flags to CUB's scan by key."
                : "CUB's segmented scan, which gives each segment a block.",
    .work = "O(n + s)",
    .depth = IS_BY_KEY ? "O(tiles) at worst" : "O(longest segment / block)",
    .flags = RUNGS_BASELINE | RUNGS_NARROW_CARRY,
    .refuses = refuses,
    .scratch_bytes = cub_scratch_bytes<scan>,
    .run = run_cub<scan>,
};
RUNGS_REGISTER(rung)

} // namespace
