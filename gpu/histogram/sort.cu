// Sort the samples by bin with CUB's radix sort; each bin is then one run, whose length a look-back
// pass measures (sorted_runs.cu).
//
// Work O(n log bins), depth O(log bins) passes. No two threads ever add to one counter, so skew
// costs nothing, but the keys make several trips through memory.
#include "gpu/histogram/samples.cuh"
#include "gpu/histogram/sorted_runs.cuh"
#include "gpu/passes/look_back.cuh"

namespace {

rungs_status run(const rungs_call *call) {
    const Samples samples(call->histogram);
    const int block = rungs_knob_value(call, "block");
    clear_counts(call);
    write_keys<<<blocks_for(samples.count, block), block, 0, call->stream>>>(samples,
                                                                             keys_to_sort(call));
    return count_sorted_runs(call);
}

const rungs_rung rung = {
    .problem = "histogram",
    .name = "gpu/sort",
    .variant = RUNGS_VARIANT,
    .idea = "Sort the samples by bin, then measure each run with a look-back pass.",
    .work = "O(n log bins)",
    .depth = "O(log bins) passes",
    .knobs = LOOK_BACK_KNOBS,
    .scratch_bytes = sorted_runs_scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
