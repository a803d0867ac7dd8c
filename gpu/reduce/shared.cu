// Each block does its tile's whole tree in shared memory. It pairs neighbours, not halves, so the
// operands stay in order; two arrays alternate, so that the working threads stay side by side.
//
// Work O(n), depth O(log n). The input is read once, but every level of the tree is a barrier.
#include "gpu/reduce/levels.cuh"

namespace {

__global__ void reduce_tile_as_tree(const elem *from, uint64_t n, elem *to) {
    __shared__ elem levels[2][1024];
    int now = 0;
    levels[now][threadIdx.x] = combine(element_or_identity(from, n, 2 * thread_index()),
                                       element_or_identity(from, n, 2 * thread_index() + 1));
    for (unsigned working = blockDim.x / 2; working > 0; working /= 2, now = !now) {
        __syncthreads();
        if (threadIdx.x < working)
            levels[!now][threadIdx.x] =
                combine(levels[now][2 * threadIdx.x], levels[now][2 * threadIdx.x + 1]);
    }
    if (threadIdx.x == 0)
        to[blockIdx.x] = levels[now][0];
}

struct Level {
    static int factor(int block) { return 2 * block; }
    static void launch(const elem *from, uint64_t n, elem *to, uint64_t fewer, int block,
                       cudaStream_t stream) {
        reduce_tile_as_tree<<<fewer, block, 0, stream>>>(from, n, to);
    }
};

const rungs_rung rung = {
    .problem = "reduce",
    .name = "gpu/shared",
    .variant = RUNGS_VARIANT,
    .idea = "Each block reduces a tile as a tree in shared memory.",
    .work = "O(n)",
    .depth = "O(log n)",
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .scratch_bytes = Levels<Level>::scratch_bytes,
    .run = Levels<Level>::run,
};
RUNGS_REGISTER(rung)

} // namespace
