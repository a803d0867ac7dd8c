// What the tiled scans share. Given a kernel that scans each tile and keeps its total, this scans
// those totals with the same kernel, and then gives each tile what comes before it.
#pragma once

#include "gpu/scan/exclusive_start.cuh"

namespace {

// ITEMS, below, is how many elements a thread of the kernel takes.
struct TileKernel {
    void (*scan_tile)(const elem *in, elem *out, uint64_t n, rungs_scan_kind kind, elem *totals);
    int block;
    size_t shared_bytes;
};

template <int ITEMS>
__global__ void add_prefixes(elem *out, uint64_t n, const elem *tile_prefixes) {
    const elem before = tile_prefixes[blockIdx.x];
    const uint64_t first = uint64_t{blockIdx.x} * blockDim.x * ITEMS + threadIdx.x;
    elem own[ITEMS]; // all are loaded before any is stored, so that the loads overlap
    for (int k = 0; k < ITEMS; k++)
        if (first + k * blockDim.x < n)
            own[k] = out[first + k * blockDim.x];
    for (int k = 0; k < ITEMS; k++)
        if (first + k * blockDim.x < n)
            out[first + k * blockDim.x] = combine(before, own[k]);
}

template <int ITEMS>
void scan(TileKernel kernel, const elem *in, elem *out, uint64_t n, rungs_scan_kind kind,
          Scratch &scratch, cudaStream_t stream) {
    const unsigned tiles = blocks_for(n, ITEMS * kernel.block);
    elem *totals = scratch.take<elem>(tiles);
    kernel.scan_tile<<<tiles, kernel.block, kernel.shared_bytes, stream>>>(in, out, n, kind,
                                                                           totals);
    if (tiles > 1) {
        scan<ITEMS>(kernel, totals, totals, tiles, RUNGS_EXCLUSIVE, scratch, stream);
        add_prefixes<ITEMS><<<tiles, kernel.block, 0, stream>>>(out, n, totals);
    }
}

// Room for the totals of every level.
template <int ITEMS>
size_t scratch_bytes(const rungs_call *call) {
    const int block = rungs_knob_value(call, "block");
    Scratch measure;
    uint64_t n = call->scan.n;
    do {
        n = blocks_for(n, ITEMS * block);
        measure.take<elem>(n);
    } while (n > 1);
    return measure.bytes();
}

template <int ITEMS>
rungs_status scan_in_tiles(const rungs_call *call, TileKernel kernel) {
    const rungs_scan_args &args = call->scan;
    Scratch scratch(call->scratch);
    scan<ITEMS>(kernel, static_cast<const elem *>(args.in), static_cast<elem *>(args.out), args.n,
                args.kind, scratch, call->stream);
    return mend_exclusive_start(call);
}

} // namespace
