// Each thread combines a few neighbours, each warp combines its lanes by shuffles, and only the
// warps' totals pass through shared memory.
//
// Work O(n), depth O(log n). With one barrier a tile it nears memory speed; the further launches
// are what is left.
#include "gpu/reduce/levels.cuh"

namespace {

constexpr int ITEMS = 8;

__global__ __launch_bounds__(1024) void reduce_tile_by_warps(const elem *from, uint64_t n,
                                                             elem *to) {
    elem total = identity();
#pragma unroll
    for (int k = 0; k < ITEMS; k++)
        total = combine(total, element_or_identity(from, n, ITEMS * thread_index() + k));
    total = block_reduce<ElemOp>(total);
    if (threadIdx.x == 0)
        to[blockIdx.x] = total;
}

struct Level {
    static int factor(int block) { return ITEMS * block; }
    static void launch(const elem *from, uint64_t n, elem *to, uint64_t fewer, int block,
                       cudaStream_t stream) {
        reduce_tile_by_warps<<<fewer, block, 0, stream>>>(from, n, to);
    }
};

const rungs_rung rung = {
    .problem = "reduce",
    .name = "gpu/warp-shuffle",
    .variant = RUNGS_VARIANT,
    .idea = "Threads combine in registers and warps by shuffles, sharing only their totals.",
    .work = "O(n)",
    .depth = "O(log n)",
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .scratch_bytes = Levels<Level>::scratch_bytes,
    .run = Levels<Level>::run,
};
RUNGS_REGISTER(rung)

} // namespace
