// Decoupled look-back (Merrill and Garland, 2016): a pass in one trip through memory.
//
// Each block posts its tile's total as soon as it has it. It then walks back over the earlier
// tiles, 32 at a time, combining their totals until it meets one that has posted its whole prefix,
// and posts its own. No block waits for a chain of others to finish.
#pragma once

#include "gpu/passes/mailbox.cuh"
#include "gpu/passes/pass.cuh"

enum TileState : uint32_t { TOTAL_KNOWN = 1, PREFIX_KNOWN = 2 };

// A cache line each: packed together, the states that many blocks poll would contend.
template <class T>
using TileMailbox = Mailbox<T, 128>;

// One warp calls this, and gets everything before the tile, combined.
template <class Op, class T>
__device__ T look_back(TileMailbox<T> *states, int64_t tile, T tile_total) {
    if (lane_index() == 0 && tile > 0)
        states[tile].post(TOTAL_KNOWN, tile_total);

    T before = Op::identity();
    for (int64_t window = tile - WARP; window + WARP > 0; window -= WARP) {
        int64_t watched = window + lane_index();
        Letter<T> letter = {};
        while (watched >= 0 && letter.tag() == NO_MAIL)
            letter = states[watched].peek();

        // A prefix already includes everything to its left.
        unsigned prefixes = __ballot_sync(ALL_LANES, letter.tag() == PREFIX_KNOWN);
        bool counts = watched >= 0 && prefixes >> lane_index() <= 1;
        before = Op::combine(warp_reduce<Op>(counts ? letter.value() : Op::identity()), before);
        if (prefixes)
            break;
    }

    if (lane_index() == 0)
        states[tile].post(PREFIX_KNOWN, Op::combine(before, tile_total));
    return before;
}

template <class P, class Total = typename P::Total>
__global__ __launch_bounds__(1024) void look_back_kernel(P pass, Tiling<P> tiling,
                                                         unsigned *tickets,
                                                         TileMailbox<Total> *states) {
    using Op = typename P::Op;
    __shared__ unsigned tile;
    __shared__ Total before_tile;

    // Tiles go out in the order that blocks start, so every tile waited for is already running.
    if (threadIdx.x == 0)
        tile = atomicAdd(tickets, 1);
    __syncthreads();

    // The tile waits in shared memory, not in registers, so that more blocks fit on an SM.
    auto slice = tiling.slice(pass, tile, 0, warp_index());
    start_loading(pass, slice);
    await_slice<0>(pass, slice);
    Total own = pass.reduce(slice);
    Scanned<Total> in_tile = scan_across_warps<Op>(own);

    if (warp_index() == 0) {
        Total before = look_back<Op>(states, tile, in_tile.total);
        if (lane_index() == 0)
            before_tile = before;
    }
    __syncthreads();

    finish_slice(pass, slice, Op::combine(before_tile, in_tile.before), own, tile == gridDim.x - 1);
}
