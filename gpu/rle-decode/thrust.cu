// Baseline: Thrust has no decoder, so this is the usual expansion. A scan gives each run its start,
// the run's value is scattered there, and a second scan carries each value up to the next.
#include <cuda/std/functional>
#include <thrust/fill.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_output_iterator.h>
#include <thrust/scan.h>
#include <thrust/transform_scan.h>

#include "gpu/baselines/thrust.cuh"
#include "gpu/rle-decode/ends.cuh"

namespace {

// One more than a run's value where it starts, and 0 elsewhere. Scattering the runs' numbers would
// take twice the memory, and a gather.
using Mark = uint16_t;

struct Layout {
    uint64_t *ends;
    Mark *marks;

    Layout(Scratch &scratch, const rungs_call *call)
        : ends(scratch.take<uint64_t>(call->rle_decode.runs)),
          marks(scratch.take<Mark>(call->rle_decode.capacity)) {}
};

Layout layout_of(const rungs_call *call) {
    Scratch scratch(call->scratch);
    return {scratch, call};
}

struct Widen {
    __host__ __device__ uint64_t operator()(uint32_t length) const { return length; }
};

struct MarkStart {
    rungs_rle_decode_args args;
    Layout work;
    __host__ __device__ void operator()(uint64_t run) const {
        const uint64_t start = run ? work.ends[run - 1] : 0;
        if (start < work.ends[run] && start < args.capacity)
            work.marks[start] = args.values[run] + 1;
    }
};

struct LastMark {
    __host__ __device__ Mark operator()(Mark earlier, Mark later) const {
        return later ? later : earlier;
    }
};

struct ValueOfMark {
    __host__ __device__ uint8_t operator()(Mark mark) const { return mark - 1; }
};

size_t scratch_bytes(const rungs_call *call) {
    return scratch_bytes_of<Layout>(call);
}

void decode(const ThrustPolicy &policy, const rungs_call *call) {
    const rungs_rle_decode_args &args = call->rle_decode;
    const Layout work = layout_of(call);
    thrust::transform_inclusive_scan(policy, args.lengths, args.lengths + args.runs, work.ends,
                                     Widen(), cuda::std::plus<uint64_t>());
    thrust::fill_n(policy, work.marks, args.capacity, Mark{0});
    thrust::for_each_n(policy, thrust::counting_iterator<uint64_t>(0), args.runs,
                       MarkStart{args, work});
    thrust::inclusive_scan(policy, work.marks, work.marks + args.capacity,
                           thrust::make_transform_output_iterator(args.out, ValueOfMark()),
                           LastMark());
}

rungs_status translate(const rungs_call *call) {
    give_verdict<<<1, 1, 0, call->stream>>>(call->rle_decode, layout_of(call).ends);
    return launch_status();
}

constexpr rungs_rung description = {
    .problem = "rle-decode",
    .idea = "Thrust's scan, scatter and scan as people call them: they allocate, and wait.",
    .work = "O(n + runs)",
    .depth = "O(tiles) at worst",
    .scratch_bytes = scratch_bytes,
    .translate = translate,
};
REGISTER_THRUST_RUNGS(decode, description)

} // namespace
