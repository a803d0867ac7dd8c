// gpu/shared with a gap after every row of banks, so that a stride which is a power of two lands
// each lane in a bank of its own.
//
// Work O(n), depth O(log n). What remains is a barrier for every level of the tree, with most of
// the block idle at most of them.
#include "gpu/scan/recursion.cuh"

namespace {

constexpr int ITEMS = 2; // for each thread

// Where element i is kept. The second gap is for strides longer than a row, at which the first
// ones add up to a whole row.
__host__ __device__ unsigned slot(unsigned i) {
    constexpr unsigned ROW = 32 * 4 / sizeof(elem); // elements across the 32 banks
    return i + i / ROW + i / (ROW * ROW);
}

__global__ void scan_tile(const elem *in, elem *out, uint64_t n, rungs_scan_kind kind,
                          elem *totals) {
    elem *tree = shared_memory<elem>();
    const unsigned size = ITEMS * blockDim.x;
    const uint64_t first = uint64_t{blockIdx.x} * size;
    elem own[ITEMS];
    for (unsigned k = 0, i = threadIdx.x; k < ITEMS; k++, i += blockDim.x)
        tree[slot(i)] = own[k] = first + i < n ? in[first + i] : identity();

    for (unsigned span = 1; span < size; span *= 2) { // the up-sweep
        __syncthreads();
        unsigned left = (2 * threadIdx.x + 1) * span - 1, right = left + span;
        if (right < size)
            tree[slot(right)] = combine(tree[slot(left)], tree[slot(right)]);
    }
    if (threadIdx.x == 0) { // which has just written the root
        totals[blockIdx.x] = tree[slot(size - 1)];
        tree[slot(size - 1)] = identity();
    }
    for (unsigned span = size / 2; span > 0; span /= 2) { // the down-sweep
        __syncthreads();
        unsigned left = (2 * threadIdx.x + 1) * span - 1, right = left + span;
        if (right < size) {
            elem before = tree[slot(right)], left_total = tree[slot(left)];
            tree[slot(left)] = before;
            tree[slot(right)] = combine(before, left_total);
        }
    }
    __syncthreads();

    for (unsigned k = 0, i = threadIdx.x; k < ITEMS; k++, i += blockDim.x)
        if (first + i < n)
            out[first + i] =
                kind == RUNGS_EXCLUSIVE ? tree[slot(i)] : combine(tree[slot(i)], own[k]);
}

rungs_status run(const rungs_call *call) {
    const int block = rungs_knob_value(call, "block");
    return scan_in_tiles<ITEMS>(call, {scan_tile, block, slot(ITEMS * block) * sizeof(elem)});
}

const rungs_rung rung = {
    .problem = "scan",
    .name = "gpu/shared-padded",
    .variant = RUNGS_VARIANT,
    .idea = "Pad the shared array, so that the tree's strides cause no bank conflicts.",
    .work = "O(n)",
    .depth = "O(log n)",
    .flags = RUNGS_IN_PLACE,
    .knobs = {RUNGS_KNOB_BLOCK(128)},
    .scratch_bytes = scratch_bytes<ITEMS>,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
