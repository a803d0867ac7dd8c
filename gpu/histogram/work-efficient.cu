// The private tables of gpu/shared, but a warp first finds which of its lanes hold the same
// counter, and the lowest of them adds for all.
//
// Work O(n + blocks * bins), with an atomic only for each distinct counter in a warp. The matching
// takes longer the more counters differ, and on Hopper it costs more than it saves even when none
// do.
#include "gpu/histogram/private_tables.cuh"

namespace {

__global__ void count_in_private_table(Samples samples, uint32_t parts, uint64_t *counts) {
    const PrivateTable table(samples, parts);
    table.clear();

    // Whole warps stay in the loop, since every lane must take part in the match.
    for (uint64_t i = table.start; i - lane_index() < samples.count; i += table.stride) {
        const uint32_t counter =
            i < samples.count ? samples.counter_of(i) - table.first : table.size;
        const unsigned peers = __match_any_sync(ALL_LANES, min(counter, table.size));
        if (counter < table.size && !(peers & lanes_below()))
            atomicAdd(table.counts + counter, __popc(peers));
    }
    table.add_to(counts);
}

const rungs_rung rung = {
    .problem = "histogram",
    .name = "gpu/work-efficient",
    .variant = RUNGS_VARIANT,
    .idea = "A warp combines its equal samples before any atomic addition.",
    .work = "O(n + blocks * bins)",
    .depth = "O(n / threads + blocks)",
    .knobs = {RUNGS_KNOB_BLOCK(1024)},
    .run = run_private_tables<count_in_private_table>,
};
RUNGS_REGISTER(rung)

} // namespace
