// Baseline: CUB's scan by key (gpu/segments/by_key.cuh). A newer CCCL also has DeviceSegmentedScan,
// which gives each segment a block, and then the two are raced.
#include "gpu/segments/by_key.cuh"

#if __has_include(<cub/device/device_segmented_scan.cuh>)
#include <cub/device/device_segmented_scan.cuh>
#define HAS_SEGMENTED_SCAN
#endif

namespace {

cudaError_t scan_with_keys(void *scratch, size_t &bytes, const rungs_call *call) {
    Scratch pieces(scratch);
    elem *out = static_cast<elem *>(arguments_of(call).out);
    const cudaError_t error = arguments_of(call).kind == RUNGS_EXCLUSIVE
                                  ? scan_by_key<RUNGS_EXCLUSIVE>(pieces, call, out)
                                  : scan_by_key<RUNGS_INCLUSIVE>(pieces, call, out);
    bytes = pieces.bytes();
    return error;
}

// A knob that the rung lacks is 0.
bool is_by_key(const rungs_call *call) {
    return rungs_knob_value(call, "method") == 0;
}

#ifdef HAS_SEGMENTED_SCAN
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
#endif

cudaError_t scan(void *scratch, size_t &bytes, const rungs_call *call) {
#ifdef HAS_SEGMENTED_SCAN
    if (!is_by_key(call))
        return arguments_of(call).segments.size == 8 ? scan_with<uint64_t>(scratch, bytes, call)
                                                     : scan_with<uint32_t>(scratch, bytes, call);
#endif
    return scan_with_keys(scratch, bytes, call);
}

const char *refuses(const rungs_call *call) {
    return is_by_key(call) && arguments_of(call).n > INT_MAX ? CUB_TOO_LONG : nullptr;
}

const rungs_rung rung = {
    .problem = "segmented-scan",
    .name = "gpu/cub",
    .variant = RUNGS_VARIANT,
    .idea =
        "CUB's scan by key, on flags made from the offsets; or its segmented scan, if it has one.",
    .work = "O(n + s)",
    .depth = "O(tiles) at worst",
    .flags = RUNGS_BASELINE | RUNGS_NARROW_CARRY,
#ifdef HAS_SEGMENTED_SCAN
    .knobs = {{"method", "CUB's call", "by-key,by-segments", "best"}},
#endif
    .refuses = refuses,
    .scratch_bytes = cub_scratch_bytes<scan>,
    .run = run_cub<scan>,
};
RUNGS_REGISTER(rung)

} // namespace
