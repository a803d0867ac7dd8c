// Scans each tile in place, scans the tiles' totals in the same way, and adds those back.
#include <cstddef>

namespace scan_gpu {

constexpr unsigned TILE = 256;

template <typename Op>
__global__ void scan_tiles(size_t n, typename Op::Data *x, typename Op::Data *totals) {
    __shared__ typename Op::Data tile[TILE];
    size_t i = size_t{blockIdx.x} * TILE + threadIdx.x;
    auto own = i < n ? x[i] : Op::identity();
    for (unsigned distance = 1; distance < TILE; distance *= 2) {
        tile[threadIdx.x] = own;
        __syncthreads();
        if (threadIdx.x >= distance)
            own = Op::combine(tile[threadIdx.x - distance], own);
        __syncthreads();
    }
    if (i < n)
        x[i] = own;
    if (threadIdx.x == TILE - 1)
        totals[blockIdx.x] = own;
}

template <typename Op>
__global__ void add_carries(size_t n, typename Op::Data *x, const typename Op::Data *totals) {
    size_t i = (size_t{blockIdx.x} + 1) * TILE + threadIdx.x;
    if (i < n)
        x[i] = Op::combine(totals[blockIdx.x], x[i]);
}

template <typename Op>
size_t get_workspace_size(size_t n) {
    size_t tiles = (n + TILE - 1) / TILE;
    return tiles * sizeof(typename Op::Data) + (tiles > 1 ? get_workspace_size<Op>(tiles) : 0);
}

template <typename Op>
typename Op::Data *launch_scan(size_t n, typename Op::Data *x, void *workspace) {
    auto totals = static_cast<typename Op::Data *>(workspace);
    unsigned tiles = (n + TILE - 1) / TILE;
    scan_tiles<Op><<<tiles, TILE>>>(n, x, totals);
    if (tiles > 1) {
        launch_scan<Op>(tiles, totals, totals + tiles);
        add_carries<Op><<<tiles - 1, TILE>>>(n, x, totals);
    }
    return x;
}

} // namespace scan_gpu

// A course's file has a main() of its own, which does no harm.
int main() {}
