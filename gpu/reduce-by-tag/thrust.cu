// Baseline: thrust::sort_by_key on a copy of the pairs, then thrust::reduce_by_key. Spreading its
// list of tags and sums into the problem's table is not timed.
#include <thrust/iterator/transform_iterator.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>

#include "gpu/baselines/thrust.cuh"

namespace {

struct Layout {
    uint16_t *tags, *tags_found;
    uint32_t *values;
    uint64_t *sums_found;

    Layout(Scratch &scratch, uint64_t n)
        : tags(scratch.take<uint16_t>(n)), tags_found(scratch.take<uint16_t>(RUNGS_MAX_BINS)),
          values(scratch.take<uint32_t>(n)), sums_found(scratch.take<uint64_t>(RUNGS_MAX_BINS)) {}
};

struct Widen {
    __host__ __device__ uint64_t operator()(uint32_t value) const { return value; }
};

uint64_t found;

size_t scratch_bytes(const rungs_call *call) {
    return scratch_bytes_of<Layout>(call->reduce_by_tag.n);
}

void sort_and_reduce(const ThrustPolicy &policy, const rungs_call *call) {
    const rungs_reduce_by_tag_args &args = call->reduce_by_tag;
    Scratch scratch(call->scratch);
    Layout own(scratch, args.n);
    cudaMemcpyAsync(own.tags, args.tags, args.n * sizeof *own.tags, cudaMemcpyDeviceToDevice,
                    call->stream);
    cudaMemcpyAsync(own.values, args.values, args.n * sizeof *own.values, cudaMemcpyDeviceToDevice,
                    call->stream);
    thrust::sort_by_key(policy, own.tags, own.tags + args.n, own.values);
    auto ends = thrust::reduce_by_key(policy, own.tags, own.tags + args.n,
                                      thrust::make_transform_iterator(own.values, Widen()),
                                      own.tags_found, own.sums_found);
    found = ends.first - own.tags_found;
}

__global__ void spread(Layout own, uint64_t count, rungs_reduce_by_tag_args args) {
    uint64_t i = thread_index();
    if (i < count && own.tags_found[i] < args.bins)
        args.sums[own.tags_found[i]] = own.sums_found[i];
}

rungs_status translate(const rungs_call *call) {
    const rungs_reduce_by_tag_args &args = call->reduce_by_tag;
    Scratch scratch(call->scratch);
    cudaMemsetAsync(args.sums, 0, args.bins * sizeof *args.sums, call->stream);
    spread<<<blocks_for(found, 256), 256, 0, call->stream>>>(Layout(scratch, args.n), found, args);
    return launch_status();
}

constexpr rungs_rung description = {
    .problem = "reduce-by-tag",
    .idea = "Thrust's sort and reduce_by_key as people call them: they allocate, and wait.",
    .work = "O(n log bins)",
    .depth = "O(log bins) passes",
    .scratch_bytes = scratch_bytes,
    .translate = translate,
};
REGISTER_THRUST_RUNGS(sort_and_reduce, description)

} // namespace
