// Compaction in three steps: flag the elements to keep, scan the flags to give each its rank, and
// scatter each to the place that its rank names. The scan is Hillis and Steele's
// (gpu/scan/naive.cu).
//
// Work O(n log n), depth O(log n). The scan's log n trips through memory are nearly all of the
// time.
#include "gpu/compact/three_steps.cuh"

namespace {

__global__ void flag_non_zero(const elem *in, uint64_t n, uint32_t *flags) {
    uint64_t i = thread_index();
    if (i < n)
        flags[i] = in[i] != 0;
}

// The scan is inclusive, so ranks start at 1, and the last is the number kept.
__global__ void scatter(const elem *in, uint64_t n, const uint32_t *ranks, elem *out,
                        uint64_t *kept) {
    uint64_t i = thread_index();
    if (i < n && in[i] != 0)
        out[ranks[i] - 1] = in[i];
    if (i == 0)
        *kept = n ? ranks[n - 1] : 0;
}

} // namespace

rungs_status TYPED(flag_scan_scatter)(const rungs_rung &scan, const rungs_call *call) {
    const elem *in = static_cast<const elem *>(call->compact.in);
    elem *out = static_cast<elem *>(call->compact.out);
    const uint64_t n = call->compact.n;
    const int block = rungs_knob_value(call, "block");
    Scratch scratch(call->scratch);
    FlagsAndRanks work(scratch, scan, call, n);

    flag_non_zero<<<blocks_for(n, block), block, 0, call->stream>>>(in, n, work.flags);
    work.scan.run(work.flags, work.ranks);
    scatter<<<blocks_for(n, block), block, 0, call->stream>>>(in, n, work.ranks, out,
                                                              call->compact.kept);
    return launch_status();
}

namespace {

rungs_status run(const rungs_call *call) {
    return TYPED(flag_scan_scatter)(naive_scan_sum_u32, call);
}

const rungs_rung rung = {
    .problem = "compact",
    .name = "gpu/naive",
    .variant = RUNGS_VARIANT,
    .idea = "Flag, scan and scatter, with Hillis and Steele's scan.",
    .work = "O(n log n)",
    .depth = "O(log n)",
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .refuses = steps_refuse,
    .scratch_bytes = scratch_for_steps<naive_scan_sum_u32>,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
