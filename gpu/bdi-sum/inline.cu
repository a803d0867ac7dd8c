// Spend the idle arithmetic: each thread decodes a line where it would have loaded one, and sums it
// in registers. Only the stream is read.
//
// Work O(n). A warp waits for its entry and then for its records, which its lanes read a word at a
// time and a record apart. That latency limits it.
#include "gpu/bdi-sum/total.cuh"

namespace {

template <int SIZE>
__global__ __launch_bounds__(1024) void sum_lines(Packed packed, uint32_t *total) {
    uint32_t sum = 0;
    for (uint64_t group = group_index(); group < packed.groups; group += thread_count() / WARP) {
        uint32_t line[SIZE];
        decode_own_line(packed, group, line);
        sum += sum_of_line(line);
    }
    add_to_total(total, sum);
}

rungs_status run(const rungs_call *call) {
    const rungs_bdi_sum_args &args = call->bdi_sum;
    const int block = rungs_knob_value(call, "block");
    const Packed packed = open_for_sum(args, call->stream);
    const unsigned blocks =
        std::min(blocks_for(packed.groups, block / WARP), 4 * resident_blocks(block));
    return status_of(
        launch(FOR_LINE(sum_lines, args.line), {blocks, block, 0, call->stream}, packed, args.sum));
}

const rungs_rung rung = {
    .problem = "bdi-sum",
    .name = "gpu/inline",
    .idea = "Each thread decodes a line as it reads, and sums it in registers.",
    .work = "O(n)",
    .depth = "O(n / threads)",
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
