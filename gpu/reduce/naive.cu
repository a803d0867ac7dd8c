// A tree in global memory: each launch combines neighbouring pairs, and halves the array.
//
// Work O(n), depth O(log n). It takes log n launches, and moves three times the input's bytes.
#include "gpu/reduce/levels.cuh"

namespace {

__global__ void combine_pairs(const elem *from, uint64_t n, elem *to, uint64_t fewer) {
    uint64_t i = thread_index();
    if (i < fewer)
        to[i] =
            combine(element_or_identity(from, n, 2 * i), element_or_identity(from, n, 2 * i + 1));
}

struct Level {
    static int factor(int) { return 2; }
    static void launch(const elem *from, uint64_t n, elem *to, uint64_t fewer, int block,
                       cudaStream_t stream) {
        combine_pairs<<<blocks_for(fewer, block), block, 0, stream>>>(from, n, to, fewer);
    }
};

const rungs_rung rung = {
    .problem = "reduce",
    .name = "gpu/naive",
    .variant = RUNGS_VARIANT,
    .idea = "Each launch combines neighbouring pairs, and halves the array.",
    .work = "O(n)",
    .depth = "O(log n)",
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .scratch_bytes = Levels<Level>::scratch_bytes,
    .run = Levels<Level>::run,
};
RUNGS_REGISTER(rung)

} // namespace
