// Blelloch's scan of one tile in shared memory, two elements a thread. `Layout::slot` says where
// element i is kept, which is all that separates gpu/shared from gpu/shared-padded.
#pragma once

#include "gpu/scan/levels.cuh"

namespace {

template <class Layout>
__global__ void scan_tile_as_tree(const elem *in, elem *out, uint64_t n, rungs_scan_kind kind,
                                  elem *totals) {
    auto tree = [](unsigned i) -> elem & { return shared_memory<elem>()[Layout::slot(i)]; };
    const unsigned size = 2 * blockDim.x;
    const uint64_t first = uint64_t{blockIdx.x} * size;

    elem own[2];
    for (unsigned k = 0, i = threadIdx.x; k < 2; k++, i += blockDim.x)
        tree(i) = own[k] = first + i < n ? in[first + i] : identity();

    // Up-sweep.
    for (unsigned span = 1; span < size; span *= 2) {
        __syncthreads();
        unsigned left = (2 * threadIdx.x + 1) * span - 1, right = left + span;
        if (right < size)
            tree(right) = combine(tree(left), tree(right));
    }

    if (threadIdx.x == 0) {
        totals[blockIdx.x] = tree(size - 1);
        tree(size - 1) = identity();
    }

    // Down-sweep.
    for (unsigned span = size / 2; span > 0; span /= 2) {
        __syncthreads();
        unsigned left = (2 * threadIdx.x + 1) * span - 1, right = left + span;
        if (right < size) {
            elem before = tree(right), left_total = tree(left);
            tree(left) = before;
            tree(right) = combine(before, left_total);
        }
    }
    __syncthreads();

    for (unsigned k = 0, i = threadIdx.x; k < 2; k++, i += blockDim.x)
        if (first + i < n)
            out[first + i] = kind == RUNGS_EXCLUSIVE ? tree(i) : combine(tree(i), own[k]);
}

template <class Layout>
struct TreeTiles {
    static constexpr int ITEMS = 2;

    template <class... Arguments>
    static void launch(unsigned tiles, int block, cudaStream_t stream, Arguments... arguments) {
        size_t shared_bytes = Layout::slot(ITEMS * block) * sizeof(elem);
        scan_tile_as_tree<Layout><<<tiles, block, shared_bytes, stream>>>(arguments...);
    }
};

} // namespace
