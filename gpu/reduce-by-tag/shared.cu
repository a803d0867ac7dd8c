// Each block sums in a table of its own in shared memory, and the tables are merged. A table too
// large for that is done in parts, each of which reads every pair.
//
// Work O(n + blocks * bins). Shared memory has no 64-bit addition, so each one is a loop of
// compare-and-swap, which repeats whenever two threads meet on a tag.
#include "gpu/device/warp.cuh"
#include "rungs_plugin.h"

namespace {

__global__ void add_in_private_table(rungs_reduce_by_tag_args args, uint32_t parts) {
    uint64_t *table = shared_memory<uint64_t>();
    const uint32_t part_size = ceil_div(args.bins, parts), first = blockIdx.x % parts * part_size;
    const uint32_t size = min(part_size, args.bins - first);
    for (uint32_t tag = threadIdx.x; tag < size; tag += blockDim.x)
        table[tag] = 0;
    __syncthreads();

    for (uint64_t i = uint64_t{blockIdx.x / parts} * blockDim.x + threadIdx.x; i < args.n;
         i += thread_count() / parts)
        if (uint32_t tag = args.tags[i] - first; tag < size)
            atomic_add(table + tag, args.values[i]);
    __syncthreads();

    for (uint32_t tag = threadIdx.x; tag < size; tag += blockDim.x)
        if (table[tag])
            atomic_add(args.sums + first + tag, table[tag]);
}

rungs_status run(const rungs_call *call) {
    const rungs_reduce_by_tag_args &args = call->reduce_by_tag;
    const int block = rungs_knob_value(call, "block");
    const uint32_t parts = ceil_div(args.bins, device_limits().shared_bytes / sizeof(uint64_t));
    const size_t table_bytes = ceil_div(args.bins, parts) * sizeof(uint64_t);
    const unsigned tables =
        std::clamp(resident_blocks(block, table_bytes) / parts, 1u, blocks_for(args.n, block));
    cudaMemsetAsync(args.sums, 0, args.bins * sizeof *args.sums, call->stream);
    return status_of(launch(add_in_private_table,
                            {tables * parts, block, table_bytes, call->stream}, args, parts));
}

const rungs_rung rung = {
    .problem = "reduce-by-tag",
    .name = "gpu/shared",
    .idea = "Each block sums in a private table in shared memory, and the tables are merged.",
    .work = "O(n + blocks * bins)",
    .depth = "O(n / threads + blocks)",
    .knobs = {RUNGS_KNOB_BLOCK(512)},
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
