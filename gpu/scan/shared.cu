// Blelloch's scan again, but each block does its tile's whole tree in shared memory, and the
// tiles' totals are scanned recursively.
//
// Work O(n), depth O(log n). Global memory is read and written only twice. The tree's strides are
// powers of two, so a warp's accesses pile up in a few of the 32 banks and go one at a time.
#include "gpu/scan/recursion.cuh"

namespace {

constexpr int ITEMS = 2; // for each thread

__global__ void scan_tile(const elem *in, elem *out, uint64_t n, rungs_scan_kind kind,
                          elem *totals) {
    elem *tree = shared_memory<elem>();
    const unsigned size = ITEMS * blockDim.x;
    const uint64_t first = uint64_t{blockIdx.x} * size;
    elem own[ITEMS];
    for (unsigned k = 0, i = threadIdx.x; k < ITEMS; k++, i += blockDim.x)
        tree[i] = own[k] = first + i < n ? in[first + i] : identity();

    for (unsigned span = 1; span < size; span *= 2) { // the up-sweep
        __syncthreads();
        unsigned left = (2 * threadIdx.x + 1) * span - 1, right = left + span;
        if (right < size)
            tree[right] = combine(tree[left], tree[right]);
    }
    if (threadIdx.x == 0) { // which has just written the root
        totals[blockIdx.x] = tree[size - 1];
        tree[size - 1] = identity();
    }
    for (unsigned span = size / 2; span > 0; span /= 2) { // the down-sweep
        __syncthreads();
        unsigned left = (2 * threadIdx.x + 1) * span - 1, right = left + span;
        if (right < size) {
            elem before = tree[right], left_total = tree[left];
            tree[left] = before;
            tree[right] = combine(before, left_total);
        }
    }
    __syncthreads();

    for (unsigned k = 0, i = threadIdx.x; k < ITEMS; k++, i += blockDim.x)
        if (first + i < n)
            out[first + i] = kind == RUNGS_EXCLUSIVE ? tree[i] : combine(tree[i], own[k]);
}

rungs_status run(const rungs_call *call) {
    const int block = rungs_knob_value(call, "block");
    return scan_in_tiles<ITEMS>(call, {scan_tile, block, ITEMS * block * sizeof(elem)});
}

} // namespace

extern OFFERED const rungs_rung TYPED(shared_scan) = {
    .problem = "scan",
    .name = "gpu/shared",
    .variant = RUNGS_VARIANT,
    .idea = "Each block scans a tile in shared memory; the tiles' totals are scanned recursively.",
    .work = "O(n)",
    .depth = "O(log n)",
    .flags = RUNGS_IN_PLACE,
    .knobs = {RUNGS_KNOB_BLOCK(128)},
    .scratch_bytes = scratch_bytes<ITEMS>,
    .run = run,
};
RUNGS_REGISTER(TYPED(shared_scan))
