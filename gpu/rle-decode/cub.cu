// Baseline: the decoder in CUB's documentation of DeviceCopy. A scan gives each run its place, and
// a batched copy fills those places from constant iterators.
#if __has_include(<cub/device/device_copy.cuh>) // early CUDA 12 lacks it

// CCCL 3.5 deprecates Thrust's constant_iterator, and CUDA 12 has no other.
#define CCCL_IGNORE_DEPRECATED_API
#include <cub/device/device_copy.cuh>
#include <cub/device/device_scan.cuh>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include "gpu/baselines/cub.cuh"
#include "gpu/device/warp.cuh"
#include "gpu/rle-decode/verdict.cuh"
#include "suites/rle/elements.h"

namespace {

struct SourceOfRun {
    const elem *values;
    __host__ __device__ thrust::constant_iterator<elem> operator()(uint32_t run) const {
        return thrust::constant_iterator<elem>(values[run]);
    }
};

struct PlaceOfRun {
    const uint32_t *ends;
    elem *out;
    __host__ __device__ elem *operator()(uint32_t run) const {
        return out + (run ? ends[run - 1] : 0);
    }
};

// A run that does not fit is left out.
struct SizeOfRun {
    const uint32_t *ends;
    uint32_t capacity;
    __host__ __device__ uint32_t operator()(uint32_t run) const {
        const uint32_t start = run ? ends[run - 1] : 0, end = ends[run];
        return start <= end && end <= capacity ? end - start : 0;
    }
};

template <class Function>
auto for_each_run(Function function) {
    return thrust::make_transform_iterator(thrust::counting_iterator<uint32_t>(0), function);
}

// The two steps take turns with the scratch after the ends.
cudaError_t decode(void *scratch, size_t &bytes, const rungs_call *call) {
    const rungs_rle_decode_args &args = call->rle_decode;
    const int runs = static_cast<int>(args.runs);
    Scratch pieces(scratch);
    uint32_t *ends = pieces.take<uint32_t>(runs);
    const size_t taken = pieces.bytes();
    size_t for_scan = scratch ? bytes - taken : 0, for_copy = for_scan;
    char *rest = pieces.take<char>(0);

    cudaError_t error = cudaSuccess;
    if (runs > 0)
        error =
            cub::DeviceScan::InclusiveSum(rest, for_scan, args.lengths, ends, runs, call->stream);
    if (runs > 0 && error == cudaSuccess)
        error = cub::DeviceCopy::Batched(
            rest, for_copy, for_each_run(SourceOfRun{elements_in(args.values)}),
            for_each_run(PlaceOfRun{ends, elements_out(args.out)}),
            for_each_run(SizeOfRun{ends, static_cast<uint32_t>(args.capacity)}), runs,
            call->stream);
    bytes = taken + std::max(for_scan, for_copy);
    return error;
}

// From the lengths, since a total that does not fit may have wrapped in the ends.
__global__ void give_verdict(rungs_rle_decode_args args) {
    uint64_t total = 0;
    for (uint64_t run = threadIdx.x; run < args.runs; run += blockDim.x)
        total += args.lengths[run];
    total = block_reduce<Sum<uint64_t>>(total);
    if (threadIdx.x == 0)
        DecodeVerdict{args.capacity, args.length, args.status}.give(total);
}

rungs_status translate(const rungs_call *call) {
    give_verdict<<<1, 1024, 0, call->stream>>>(call->rle_decode);
    return launch_status();
}

const char *refuses(const rungs_call *call) {
    const rungs_rle_decode_args &args = call->rle_decode;
    return args.runs > INT_MAX || args.capacity > INT_MAX ? CUB_TOO_LONG : nullptr;
}

const rungs_rung rung = {
    .problem = "rle-decode",
    .name = "gpu/cub",
    .variant = RUNGS_VARIANT,
    .idea = "CUB's scan, then its batched copy from a constant iterator for each run.",
    .work = "O(n + runs)",
    .depth = "O(tiles) at worst",
    .flags = RUNGS_BASELINE,
    .refuses = refuses,
    .scratch_bytes = cub_scratch_bytes<decode>,
    .run = run_cub<decode>,
    .translate = translate,
};
RUNGS_REGISTER(rung)

} // namespace

#endif
