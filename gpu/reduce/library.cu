#include "gpu/device/grid.cuh"
#include "gpu/device/operator.cuh"
#include "gpu/device/vector.cuh"
#include "gpu/reduce/partials.cuh"
#include "gpu/runtime/library.cuh"

namespace {

constexpr int THREADS = 512;
// Loaded together: a warp's step. Lanes that read their own 48 bytes spread over the L1 cache's
// banks.
constexpr int ROWS = sizeof(Vector<elem>) > 16 ? 1 : ORDER_MATTERS ? 3 : 4;
constexpr int SIZE = Vector<elem>::SIZE, STEP = ROWS * WARP * SIZE;

// Where a lane's vectors are in a step. They are side by side if order matters, so that the lanes
// need meet only once.
__device__ int place(int row) {
    return (ORDER_MATTERS ? lane_index() * ROWS + row : row * WARP + lane_index()) * SIZE;
}

// The 16 bytes that start `skew` bytes into `low`, where skew is under 16 and a multiple of STEP.
template <int STEP>
__device__ uint4 straddle(uint4 low, uint4 high, int skew) {
    uint32_t words[8] = {low.x, low.y, low.z, low.w, high.x, high.y, high.z, high.w};
#pragma unroll
    for (int i = 0; i < 6; i++)
        words[i] = STEP <= 8 && skew & 8 ? words[i + 2] : words[i];
#pragma unroll
    for (int i = 0; i < 5; i++)
        words[i] = STEP <= 4 && skew & 4 ? words[i + 1] : words[i];
#pragma unroll
    for (int i = 0; i < 4; i++)
        words[i] = STEP < 4 ? __funnelshift_r(words[i], words[i + 1], 8 * skew) : words[i];
    return {words[0], words[1], words[2], words[3]};
}

// Reads the aligned pieces around a vector, and so up to 15 bytes beyond each of its ends.
__device__ Vector<elem> load_skewed_vector(const elem *from, int skew) {
    const auto *around =
        reinterpret_cast<const uint4 *>(reinterpret_cast<const char *>(from) - skew);
    uint4 pieces[(sizeof(Vector<elem>) + 15) / 16];
#pragma unroll
    for (int i = 0; i < sizeof pieces / 16; i++)
        pieces[i] = straddle<alignof(elem)>(__ldg(around + i), __ldg(around + i + 1), skew);
    Vector<elem> vector;
    memcpy(&vector, pieces, sizeof vector);
    return vector;
}

template <class Load>
__device__ elem fold_rows(Load load) {
    Vector<elem> vectors[ROWS];
#pragma unroll
    for (int row = 0; row < ROWS; row++)
        vectors[row] = load(place(row));
    elem total = fold<ElemOp>(vectors[0]);
#pragma unroll
    for (int row = 1; row < ROWS; row++)
        total = combine(total, fold<ElemOp>(vectors[row]));
    return total;
}

// One lane's share of a step. Only the first and the last steps go an element at a time.
__device__ elem reduce_step(const elem *in, uint64_t n, uint64_t step) {
    constexpr bool IN_PIECES = sizeof(Vector<elem>) % 16 == 0;
    const elem *from = in + step * STEP;
    const uint64_t left = n - step * STEP;
    const int skew = reinterpret_cast<uintptr_t>(in) % 16, count = min_u64(left, STEP);
    if (IN_PIECES && !skew && left >= STEP)
        return fold_rows([=](int at) { return load_whole_vector(from + at); });
    if (IN_PIECES && step > 0 && left >= STEP + 16)
        return fold_rows([=](int at) { return load_skewed_vector(from + at, skew); });
    return fold_rows([=](int at) {
        Vector<elem> vector;
#pragma unroll
        for (int k = 0; k < SIZE; k++)
            vector.item[k] = at + k < count ? from[at + k] : identity();
        return vector;
    });
}

// Warps take steps in turn, so that the card reads one place at a time, unless order matters: each
// then takes a stretch of its own.
__device__ carry reduce_in_lane(const elem *in, uint64_t n) {
    const uint64_t steps = ceil_div(n, STEP), warps = thread_count() / WARP,
                   warp = thread_index() / WARP;
    const uint64_t each = ORDER_MATTERS ? ceil_div(steps, warps) : 1;
    const uint64_t end = ORDER_MATTERS ? min_u64(steps, (warp + 1) * each) : steps;
    carry total = CarryOp::identity();
    for (uint64_t step = warp * each; step < end; step += ORDER_MATTERS ? 1 : warps) {
        const elem own = reduce_step(in, n, step);
        total = combine_carries(total, widen(ORDER_MATTERS ? warp_reduce<ElemOp>(own) : own));
    }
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

// A short input's time goes on fetching instructions, so it has a kernel with as few as can be.
// Where order matters a lane reads neighbours, and so fewer, or the loads would be too scattered.
constexpr int SHORT_ITEMS = std::min<int>(16, (ORDER_MATTERS ? 32 : 64) / sizeof(elem));
constexpr int SHORT_THREADS = MAX_WARPS * WARP;

__global__ __launch_bounds__(SHORT_THREADS) void reduce_short(const elem *in, int n, elem *out) {
    const int first = ORDER_MATTERS ? threadIdx.x * SHORT_ITEMS : threadIdx.x;
    const int stride = ORDER_MATTERS ? 1 : blockDim.x;
    elem items[SHORT_ITEMS], total = identity();
#pragma unroll
    for (int k = 0; k < SHORT_ITEMS; k++)
        items[k] = first + k * stride < n ? in[first + k * stride] : identity();
#pragma unroll
    for (elem item : items)
        total = combine(total, item);
    total = block_reduce<ElemOp>(total);
    if (threadIdx.x == 0)
        *out = n > 0 ? total : of_nothing();
}

} // namespace

rungs_status TYPED(rungs_cuda_reduce)(const elem *in, elem *out, uint64_t n, void *scratch,
                                      size_t scratch_bytes, rungs_stream stream) {
    if (rungs_status refused = check_arguments({{in, n}, {out, 1}}, scratch, scratch_bytes,
                                               rungs_cuda_reduce_scratch(n)))
        return refused;
    if (n <= SHORT_THREADS * SHORT_ITEMS) {
        const int threads = WARP * blocks_for(n, WARP * SHORT_ITEMS);
        return status_of(
            launch(reduce_short, {1, threads, 0, stream}, in, static_cast<int>(n), out));
    }
    static_assert(THREADS <= Partials::MOST && sizeof(carry) <= sizeof(uint4));
    Scratch pieces(scratch);
    auto *partials = static_cast<carry *>(Partials(pieces).start);
    const unsigned blocks = std::min(
        {blocks_for(n, THREADS / WARP * STEP), 2u * device_limits().sms, unsigned{THREADS}});
    return status_of(
        launch_together(reduce_all, {blocks, THREADS, 0, stream}, in, n, partials, out));
}
