// Sort the samples by bin with CUB's radix sort. Each bin is then one run, and its count is where
// the run ends less where it starts.
//
// Work O(n log bins), depth O(log bins) passes. A counter gets two additions at most, so skew costs
// nothing, but the keys make several trips through memory.
#include "gpu/histogram/radix_sort.cuh"
#include "gpu/histogram/samples.cuh"

namespace {

// A sample's key is its counter. Dropped samples have the largest key, and so sort to the end.
__global__ void make_keys(Samples samples, uint32_t *keys) {
    const uint64_t i = thread_index();
    if (i < samples.count)
        keys[i] = samples.counter_of(i);
}

// Where two neighbours differ, one run ends and the next starts.
__global__ void measure_runs(const uint32_t *keys, uint64_t n, uint32_t dropped, int items,
                             uint64_t *counts) {
    constexpr int TOGETHER = 4; // loads in flight for each thread; it divides `items`
    const uint64_t first = uint64_t{blockIdx.x} * blockDim.x * items + threadIdx.x;
    for (int done = 0; done < items; done += TOGETHER) {
        uint32_t key[TOGETHER], next[TOGETHER];
        for (int k = 0; k < TOGETHER; k++) {
            const uint64_t i = first + (done + k) * blockDim.x;
            key[k] = i < n ? keys[i] : dropped;
            next[k] = i + 1 < n ? keys[i + 1] : dropped;
        }
        for (int k = 0; k < TOGETHER; k++) {
            const uint64_t border = first + (done + k) * blockDim.x + 1;
            if (key[k] != next[k]) {
                atomic_add(counts + key[k], border);
                if (next[k] != dropped)
                    atomic_add(counts + next[k], -border);
            }
        }
    }
}

struct Arrays {
    uint32_t *keys, *spare;
    size_t workspace_bytes = 0;
    void *workspace;

    Arrays(Scratch &scratch, const Samples &samples, cudaStream_t stream)
        : keys(scratch.take<uint32_t>(samples.count)),
          spare(scratch.take<uint32_t>(samples.count)) {
        radix_sort(nullptr, workspace_bytes, keys, spare, samples.count, samples.counters, stream);
        workspace = scratch.take<char>(workspace_bytes);
    }
};

size_t scratch_bytes(const rungs_call *call) {
    return scratch_bytes_of<Arrays>(Samples(call->histogram), call->stream);
}

rungs_status run(const rungs_call *call) {
    const Samples samples(call->histogram);
    const uint64_t n = samples.count;
    const int block = rungs_knob_value(call, "block"), items = rungs_knob_value(call, "items");
    Scratch scratch(call->scratch);
    Arrays work(scratch, samples, call->stream);

    clear_counts(call);
    make_keys<<<blocks_for(n, block), block, 0, call->stream>>>(samples, work.keys);
    if (cudaError_t error = radix_sort(work.workspace, work.workspace_bytes, work.keys, work.spare,
                                       n, samples.counters, call->stream))
        return status_of(error);
    measure_runs<<<blocks_for(n, block * items), block, 0, call->stream>>>(
        work.keys, n, samples.counters, items, call->histogram.counts);
    return launch_status();
}

const rungs_rung rung = {
    .problem = "histogram",
    .name = "gpu/sort",
    .variant = RUNGS_VARIANT,
    .idea = "Sort the samples by bin, then count each bin from where its run starts and ends.",
    .work = "O(n log bins)",
    .depth = "O(log bins) passes",
    .knobs = {RUNGS_KNOB_BLOCK(256),
              {"items", "sorted keys for each thread", "4,8,16,32,44", "44"}},
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
