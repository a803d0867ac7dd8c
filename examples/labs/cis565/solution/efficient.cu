#include "common.h"

namespace StreamCompaction::Efficient {

using namespace Common;

__global__ void sweep(int pairs, int half, bool down, int *tree) {
    int pair = blockIdx.x * BLOCK + threadIdx.x;
    if (pair >= pairs)
        return;
    int right = (pair + 1) * 2 * half - 1, left_sum = tree[right - half];
    if (down)
        tree[right - half] = tree[right];
    tree[right] += left_sum;
}

static int leaves_for(int n) {
    int leaves = 1;
    while (leaves < n)
        leaves *= 2;
    return leaves;
}

static void scan_tree(int leaves, int *tree) {
    for (int half = 1; half < leaves; half *= 2)
        sweep<<<blocks_for(leaves / half / 2), BLOCK>>>(leaves / half / 2, half, false, tree);
    cudaMemset(tree + leaves - 1, 0, sizeof(int));
    for (int half = leaves / 2; half > 0; half /= 2)
        sweep<<<blocks_for(leaves / half / 2), BLOCK>>>(leaves / half / 2, half, true, tree);
}

void scan(int n, int *odata, const int *idata) {
    DeviceInts tree(leaves_for(n));
    copy(tree.at, idata, n);
    scan_tree(leaves_for(n), tree.at);
    copy(odata, tree.at, n);
}

int compact(int n, int *odata, const int *idata) {
    DeviceInts in(n), out(n), places(leaves_for(n + 1));
    copy(in.at, idata, n);
    flag_non_zeros<<<blocks_for(n), BLOCK>>>(n, places.at, in.at);
    scan_tree(leaves_for(n + 1), places.at);
    scatter_non_zeros<<<blocks_for(n), BLOCK>>>(n, out.at, in.at, places.at);
    int kept = 0;
    copy(&kept, places.at + n, 1);
    copy(odata, out.at, kept);
    return kept;
}

} // namespace StreamCompaction::Efficient
