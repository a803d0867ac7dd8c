// A segmented scan made of CUB's scan by key, for where CUB has no direct call. The keys are a flag
// for each element, as in Thrust's example scan_by_key.cu, and making them is part of the work.
#pragma once

#include <cub/device/device_scan.cuh>

#include "gpu/baselines/cub.cuh"
#include "gpu/baselines/functor.cuh"
#include "gpu/segments/rung.cuh"

namespace {

struct IsInSameSegment {
    __host__ __device__ bool operator()(uint8_t, uint8_t later_is_head) const {
        return !later_is_head;
    }
};

__global__ void flag_heads(rungs_segments segments, uint8_t *is_head) {
    const uint64_t s = thread_index();
    if (s < segments.count && segment_start(segments, s) < segment_start(segments, s + 1))
        is_head[segment_start(segments, s)] = 1;
}

// `pieces` is CUB's scratch, and like that, is only measured if it is null.
template <rungs_scan_kind KIND>
cudaError_t scan_by_key(Scratch &pieces, const rungs_call *call, elem *out) {
    const rungs_segmented_args &args = arguments_of(call);
    const elem *in = static_cast<const elem *>(args.in);
    const uint32_t n = args.n;
    uint8_t *const is_head = pieces.take<uint8_t>(n);
    size_t bytes = 0;
    auto scan = [&](void *scratch) {
        if constexpr (KIND == RUNGS_EXCLUSIVE)
            return cub::DeviceScan::ExclusiveScanByKey(scratch, bytes, is_head, in, out, Functor(),
                                                       of_nothing(), n, IsInSameSegment(),
                                                       call->stream);
        else
            return cub::DeviceScan::InclusiveScanByKey(scratch, bytes, is_head, in, out, Functor(),
                                                       n, IsInSameSegment(), call->stream);
    };
    const cudaError_t error = scan(nullptr);
    void *const scratch = pieces.take<char>(bytes);
    if (error || !scratch)
        return error;
    cudaMemsetAsync(is_head, 0, n, call->stream);
    flag_heads<<<blocks_for(args.segments.count, 256), 256, 0, call->stream>>>(args.segments,
                                                                               is_head);
    return scan(scratch);
}

} // namespace
