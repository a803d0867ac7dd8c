// Private tables again (private_tables.cuh), but a warp first finds which of its lanes hold the
// same counter, and one of them adds for all.
//
// Work O(n + blocks * bins), with an atomic only for each distinct counter in a warp. The matching
// takes longer the more counters differ, and on Hopper it costs more than it saves even when none
// do.
#include "gpu/histogram/private_tables.cuh"

namespace {

struct EqualLanesTogether {
    __device__ static void add(uint32_t *table, uint32_t size, uint32_t counter) {
        unsigned peers = __match_any_sync(ALL_LANES, min(counter, size));
        if (counter < size && !(peers & lanes_below()))
            atomicAdd(table + counter, __popc(peers));
    }
};

const rungs_rung rung = {
    .problem = "histogram",
    .name = "gpu/work-efficient",
    .variant = RUNGS_VARIANT,
    .idea = "A warp combines its equal samples before any atomic addition.",
    .work = "O(n + blocks * bins)",
    .depth = "O(n / threads + blocks)",
    .knobs = {RUNGS_KNOB_BLOCK(1024)},
    .run = run_with_private_tables<EqualLanesTogether>,
};
RUNGS_REGISTER(rung)

} // namespace
