// Baseline: cub::DeviceSegmentedReduce, which gives each segment a block. That reorders operands,
// so an operator that does not commute is scanned by key, and each segment's last result is picked.
#include "core/operator.h"

#if OPERATOR_COMMUTES
#include <cub/device/device_segmented_reduce.cuh>
#else
#include "gpu/segments/by_key.cuh"
#endif

#include "gpu/baselines/cub.cuh"
#include "gpu/baselines/functor.cuh"
#include "gpu/segments/rung.cuh"

namespace {

#if OPERATOR_COMMUTES

template <class Offset>
cudaError_t reduce_with(void *scratch, size_t &bytes, const rungs_call *call) {
    const rungs_segmented_args &args = arguments_of(call);
    const Offset *starts = static_cast<const Offset *>(args.segments.offsets);
    return cub::DeviceSegmentedReduce::Reduce(
        scratch, bytes, static_cast<const elem *>(args.in), static_cast<elem *>(args.out),
        args.segments.count, starts, starts + 1, Functor(), of_nothing(), call->stream);
}

cudaError_t reduce(void *scratch, size_t &bytes, const rungs_call *call) {
    return arguments_of(call).segments.size == 8 ? reduce_with<uint64_t>(scratch, bytes, call)
                                                 : reduce_with<uint32_t>(scratch, bytes, call);
}

#else

__global__ void pick_last(rungs_segments segments, const elem *scanned, elem *out) {
    const uint64_t s = thread_index();
    if (s >= segments.count)
        return;
    const uint64_t end = segment_start(segments, s + 1);
    out[s] = segment_start(segments, s) < end ? scanned[end - 1] : of_nothing();
}

cudaError_t reduce(void *scratch, size_t &bytes, const rungs_call *call) {
    const rungs_segmented_args &args = arguments_of(call);
    Scratch pieces(scratch);
    elem *const scanned = pieces.take<elem>(args.n);
    const cudaError_t error = scan_by_key<RUNGS_INCLUSIVE>(pieces, call, scanned);
    bytes = pieces.bytes();
    if (error || !scratch)
        return error;
    pick_last<<<blocks_for(args.segments.count, 256), 256, 0, call->stream>>>(
        args.segments, scanned, static_cast<elem *>(args.out));
    return cudaPeekAtLastError();
}

#endif

const char *refuses(const rungs_call *call) {
    const rungs_segmented_args &args = arguments_of(call);
    return (OPERATOR_COMMUTES ? args.segments.count : args.n) > INT_MAX ? CUB_TOO_LONG : nullptr;
}

const rungs_rung rung = {
    .problem = "segmented-reduce",
    .name = "gpu/cub",
    .variant = RUNGS_VARIANT,
    .idea =
        OPERATOR_COMMUTES
            ? "CUB's segmented reduction, which gives each segment a block."
            : "CUB's scan by key, keeping each last result, since its reduction reorders operands.",
    .work = "O(n + s)",
    .depth = OPERATOR_COMMUTES ? "O(longest segment / block)" : "O(tiles) at worst",
    .flags = RUNGS_BASELINE | RUNGS_NARROW_CARRY,
    .refuses = refuses,
    .scratch_bytes = cub_scratch_bytes<reduce>,
    .run = run_cub<reduce>,
};
RUNGS_REGISTER(rung)

} // namespace
