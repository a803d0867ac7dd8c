// Each block counts in a table of its own in shared memory, where atomic additions are cheap and
// only the block's own threads contend. At the end it adds its table to the result.
//
// Work O(n + blocks * bins). It loads one sample for each thread at a time, which is too few bytes
// in flight to reach memory speed.
#include "gpu/histogram/private_tables.cuh"

namespace {

__global__ void count_in_private_table(Samples samples, uint32_t parts, uint64_t *counts) {
    const PrivateTable table(samples, parts);
    table.clear();

    for (uint64_t i = table.start; i < samples.count; i += table.stride) {
        const uint32_t counter = samples.counter_of(i) - table.first;
        if (counter < table.size)
            atomicAdd(table.counts + counter, 1);
    }
    table.add_to(counts);
}

const rungs_rung rung = {
    .problem = "histogram",
    .name = "gpu/shared",
    .variant = RUNGS_VARIANT,
    .idea = "Each block counts in a private table in shared memory, and the tables are merged.",
    .work = "O(n + blocks * bins)",
    .depth = "O(n / threads + blocks)",
    .knobs = {RUNGS_KNOB_BLOCK(1024)},
    .run = run_private_tables<count_in_private_table>,
};
RUNGS_REGISTER(rung)

} // namespace
