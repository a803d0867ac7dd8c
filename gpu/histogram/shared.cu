// Each block counts in a table of its own in shared memory (private_tables.cuh), where atomic
// additions are cheap and only the block's own threads contend.
//
// Work O(n + blocks * bins). It loads one sample for each thread at a time, which is too few bytes
// in flight to reach memory speed.
#include "gpu/histogram/private_tables.cuh"

namespace {

struct OneByOne {
    __device__ static void add(uint32_t *table, uint32_t size, uint32_t counter) {
        if (counter < size)
            atomicAdd(table + counter, 1);
    }
};

const rungs_rung rung = {
    .problem = "histogram",
    .name = "gpu/shared",
    .variant = RUNGS_VARIANT,
    .idea = "Each block counts in a private table in shared memory, and the tables are merged.",
    .work = "O(n + blocks * bins)",
    .depth = "O(n / threads + blocks)",
    .knobs = {RUNGS_KNOB_BLOCK(1024)},
    .run = run_with_private_tables<OneByOne>,
};
RUNGS_REGISTER(rung)

} // namespace
