// Baseline: Thrust has no decoder, so this is its scan and its vectorised search, with iterators
// that save the arrays in between.
#include <thrust/binary_search.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_output_iterator.h>
#include <thrust/transform_scan.h>

#include "gpu/baselines/thrust.cuh"
#include "gpu/rle-decode/ends.cuh"

namespace {

struct Widen {
    __host__ __device__ uint64_t operator()(uint32_t length) const { return length; }
};

// Positions past the last run are within the capacity, and may hold anything.
struct ValueOfRun {
    const uint8_t *values;
    uint64_t runs;
    __host__ __device__ uint8_t operator()(uint64_t run) const {
        return run < runs ? values[run] : 0;
    }
};

uint64_t *ends_in(const rungs_call *call) {
    return Scratch(call->scratch).take<uint64_t>(call->rle_decode.runs);
}

size_t scratch_bytes(const rungs_call *call) {
    return Scratch::bytes_for<uint64_t>(call->rle_decode.runs);
}

void decode(const ThrustPolicy &policy, const rungs_call *call) {
    const rungs_rle_decode_args &args = call->rle_decode;
    uint64_t *ends = ends_in(call);
    thrust::counting_iterator<uint64_t> positions(0);
    thrust::transform_inclusive_scan(policy, args.lengths, args.lengths + args.runs, ends, Widen(),
                                     thrust::plus<uint64_t>());
    thrust::upper_bound(
        policy, ends, ends + args.runs, positions, positions + args.capacity,
        thrust::make_transform_output_iterator(args.out, ValueOfRun{args.values, args.runs}));
}

rungs_status translate(const rungs_call *call) {
    give_verdict<<<1, 1, 0, call->stream>>>(call->rle_decode, ends_in(call));
    return launch_status();
}

constexpr rungs_rung description = {
    .problem = "rle-decode",
    .idea = "Thrust's scan and vectorised search as people call them: they allocate, and wait.",
    .work = "O(n log runs)",
    .depth = "O(log runs)",
    .scratch_bytes = scratch_bytes,
    .translate = translate,
};
REGISTER_THRUST_RUNGS(decode, description)

} // namespace
