#include <cooperative_groups.h>

#include "gpu/device/operator.cuh"
#include "gpu/device/vector.cuh"
#include "gpu/reduce/partials.cuh"
#include "gpu/runtime/library.cuh"

namespace {

constexpr int THREADS = 512;
constexpr int ROWS = 4; // loaded together: a warp's step
constexpr int SIZE = Vector<elem>::SIZE, ROW_ITEMS = WARP * SIZE, STEP = ROWS * ROW_ITEMS;

// One lane's share of a step, or the whole step's total where order matters.
__device__ elem reduce_step(const elem *in, uint64_t n, uint64_t step) {
    const elem *from = in + step * STEP + lane_index() * SIZE;
    const int count = static_cast<int>(min_u64(n - step * STEP, STEP)) - lane_index() * SIZE;
    const bool whole = (step + 1) * STEP <= n && is_vector_aligned(in);
    Vector<elem> vectors[ROWS];
    if (whole)
        for (int row = 0; row < ROWS; row++)
            vectors[row] = load_whole_vector(from + row * ROW_ITEMS);
    else
        for (int row = 0; row < ROWS; row++)
            vectors[row] = load_vector(from + row * ROW_ITEMS, count - row * ROW_ITEMS, identity());

    elem total = identity();
#pragma unroll
    for (const Vector<elem> &vector : vectors)
        total = combine(total, ORDER_MATTERS ? warp_reduce<ElemOp>(fold<ElemOp>(vector))
                                             : fold<ElemOp>(vector));
    return total;
}

// Warps take steps in turn, so that the card reads one place at a time, unless order matters: each
// then takes a stretch of its own.
__device__ carry reduce_in_lane(const elem *in, uint64_t n) {
    const uint64_t steps = ceil_div(n, STEP), warps = thread_count() / WARP,
                   warp = thread_index() / WARP;
    const uint64_t each = ORDER_MATTERS ? ceil_div(steps, warps) : 1;
    const uint64_t end = ORDER_MATTERS ? min_u64(steps, (warp + 1) * each) : steps;
    carry total = CarryOp::identity();
    for (uint64_t step = warp * each; step < end; step += ORDER_MATTERS ? 1 : warps)
        total = combine_carries(total, widen(reduce_step(in, n, step)));
    return ORDER_MATTERS && lane_index() ? CarryOp::identity() : total;
}

// A grid-wide barrier in place of a second launch, or of a counter that would need clearing.
__global__ __launch_bounds__(THREADS, 2) void reduce_all(const elem *in, uint64_t n,
                                                         carry *partials, elem *out) {
    carry total = reduce_in_lane(in, n);
    // A loop, so that the second level runs code that is already in the instruction cache.
#pragma unroll 1
    for (unsigned blocks = gridDim.x;; blocks = 1) {
        total = block_reduce<CarryOp>(total);
        if (blocks == 1)
            break;
        if (threadIdx.x == 0)
            partials[blockIdx.x] = total;
        cooperative_groups::this_grid().sync();
        if (blockIdx.x > 0)
            return;
        total = threadIdx.x < gridDim.x ? partials[threadIdx.x] : CarryOp::identity();
    }
    if (threadIdx.x == 0)
        *out = narrow(total);
}

} // namespace

rungs_status TYPED(rungs_cuda_reduce)(const elem *in, elem *out, uint64_t n, void *scratch,
                                      size_t scratch_bytes, rungs_stream stream) {
    if (rungs_status refused = check_arguments({{in, n}, {out, 1}}, scratch, scratch_bytes,
                                               rungs_cuda_reduce_scratch(n)))
        return refused;
    static_assert(THREADS <= Partials::MOST && sizeof(carry) <= sizeof(uint64_t));
    Scratch pieces(scratch);
    auto *partials = static_cast<carry *>(Partials(pieces).start);
    const unsigned blocks = std::min(
        {blocks_for(n, THREADS / WARP * STEP), 2u * device_limits().sms, unsigned{THREADS}});
    const Launch shape = {blocks, THREADS, 0, stream};
    return status_of(blocks == 1 ? launch(reduce_all, shape, in, n, partials, out)
                                 : launch_together(reduce_all, shape, in, n, partials, out));
}
