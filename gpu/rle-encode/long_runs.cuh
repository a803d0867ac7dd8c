// A run longer than RUNGS_MAX_RUN must be cut, at places that depend on where it began, gigabytes
// earlier. A search finds those places first, and runs only for inputs long enough to have any.
#pragma once

#include "gpu/device/warp.cuh"

struct Cuts {
    static constexpr int MOST = 1024;
    int count;
    uint64_t last_items[MOST]; // of the pieces that a cut ends
};

class LongRuns {
  public:
    static constexpr uint64_t LONGEST_INPUT = uint64_t{RUNGS_MAX_RUN} * Cuts::MOST;

    // The first and last run ends within a stretch of the input, each as the index after it; 0 if
    // the stretch has none.
    struct Ends {
        uint64_t first, last;
    };

    LongRuns(Scratch &scratch, uint64_t n)
        : ends_(scratch.take<Ends>(n > RUNGS_MAX_RUN ? Cuts::MOST : 0)),
          cuts_(n > RUNGS_MAX_RUN ? scratch.take<Cuts>(1) : nullptr) {}

    template <class T>
    rungs_status find(const T *in, uint64_t n, cudaStream_t stream) const;
    // Null where the input is too short to have any.
    const Cuts *cuts() const { return cuts_; }

  private:
    Ends *ends_;
    Cuts *cuts_;
};

namespace {

// The run end nearest to one side of a stretch, or 0. Ordinary data has one within the first step.
template <class T>
__device__ uint64_t nearest_end(const T *in, uint64_t n, uint64_t first, uint64_t count,
                                bool from_the_right) {
    for (uint64_t step = 0; step < count; step += blockDim.x) {
        uint64_t distance = step + threadIdx.x;
        uint64_t i = from_the_right ? first + count - 1 - distance : first + distance;
        bool ends_run = distance < count && (i + 1 == n || in[i] != in[i + 1]);
        if (__syncthreads_or(ends_run)) {
            uint64_t nearest = count - block_reduce<Max<uint64_t>>(ends_run ? count - distance : 0);
            return from_the_right ? first + count - nearest : first + nearest + 1;
        }
    }
    return 0;
}

template <class T>
__global__ void find_ends(const T *in, uint64_t n, LongRuns::Ends *ends) {
    const uint64_t stretch = ceil_div(n, gridDim.x), first = min_u64(n, blockIdx.x * stretch);
    const uint64_t count = min_u64(stretch, n - first);
    uint64_t first_end = nearest_end(in, n, first, count, false);
    uint64_t last_end = first_end ? nearest_end(in, n, first, count, true) : 0;
    if (threadIdx.x == 0)
        ends[blockIdx.x] = {first_end, last_end};
}

// No stretch is longer than the limit, so only a run between stretches can pass it.
__global__ void place_cuts(const LongRuns::Ends *ends, Cuts *cuts) {
    uint64_t run_start = 0;
    int count = 0;
    for (const LongRuns::Ends *stretch = ends; stretch < ends + Cuts::MOST; stretch++) {
        if (!stretch->first)
            continue;
        while (stretch->first - run_start > RUNGS_MAX_RUN) {
            run_start += RUNGS_MAX_RUN;
            cuts->last_items[count++] = run_start - 1;
        }
        run_start = stretch->last;
    }
    cuts->count = count;
}

} // namespace

template <class T>
rungs_status LongRuns::find(const T *in, uint64_t n, cudaStream_t stream) const {
    if (!cuts_)
        return RUNGS_OK;
    if (n > LONGEST_INPUT)
        return RUNGS_BAD_ARGUMENT;
    if (cudaError_t error = launch(find_ends<T>, {Cuts::MOST, 1024, 0, stream}, in, n, ends_))
        return status_of(error);
    return status_of(launch(place_cuts, {1, 1, 0, stream}, ends_, cuts_));
}
