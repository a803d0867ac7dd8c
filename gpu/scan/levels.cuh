// Makes a scan of any length out of a kernel that scans one tile a block: scan the tiles, scan
// their totals in the same way, and give each tile the total of those before it.
//
// `Tiles` has ITEMS, the elements for each thread, and launch(), which scans every tile and writes
// each one's total.
#pragma once

#include "gpu/scan/exclusive_start.cuh"

namespace {

template <int ITEMS>
__global__ void add_prefixes(elem *out, uint64_t n, const elem *tile_prefixes) {
    const elem before = tile_prefixes[blockIdx.x];
    const uint64_t first = uint64_t{blockIdx.x} * blockDim.x * ITEMS + threadIdx.x;
    elem values[ITEMS];
#pragma unroll
    for (int k = 0; k < ITEMS; k++)
        if (first + k * blockDim.x < n)
            values[k] = out[first + k * blockDim.x];
#pragma unroll
    for (int k = 0; k < ITEMS; k++)
        if (first + k * blockDim.x < n)
            out[first + k * blockDim.x] = combine(before, values[k]);
}

template <class Tiles>
void scan_level(const elem *in, elem *out, uint64_t n, rungs_scan_kind kind, int block,
                Scratch &scratch, cudaStream_t stream) {
    const unsigned tiles = blocks_for(n, block * Tiles::ITEMS);
    elem *totals = scratch.take<elem>(tiles);
    Tiles::launch(tiles, block, stream, in, out, n, kind, totals);
    if (tiles == 1)
        return;
    scan_level<Tiles>(totals, totals, tiles, RUNGS_EXCLUSIVE, block, scratch, stream);
    add_prefixes<Tiles::ITEMS><<<tiles, block, 0, stream>>>(out, n, totals);
}

template <class Tiles>
size_t levels_scratch_bytes(const rungs_call *call) {
    Scratch measure;
    uint64_t n = call->scan.n;
    do {
        n = blocks_for(n, rungs_knob_value(call, "block") * Tiles::ITEMS);
        measure.take<elem>(n);
    } while (n > 1);
    return measure.bytes();
}

template <class Tiles>
rungs_status scan_in_levels(const rungs_call *call) {
    Scratch scratch(call->scratch);
    scan_level<Tiles>(static_cast<const elem *>(call->scan.in), static_cast<elem *>(call->scan.out),
                      call->scan.n, call->scan.kind, rungs_knob_value(call, "block"), scratch,
                      call->stream);
    return mend_exclusive_start(call);
}

} // namespace
