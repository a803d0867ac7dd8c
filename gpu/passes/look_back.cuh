// Decoupled look-back (Merrill and Garland, 2016): a pass in one trip through memory.
//
// Each block posts its tile's total as soon as it has it. It then walks back over the earlier
// tiles, 32 at a time, combining their totals until it meets one that has posted its whole prefix,
// and posts its own. No block waits for a chain of others to finish.
#pragma once

#include "gpu/passes/mailbox.cuh"
#include "gpu/passes/pass.cuh"
#include "rungs_plugin.h"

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

// clang-format off
#define LOOK_BACK_KNOBS                                                                            \
    {RUNGS_KNOB_BLOCK(256),                                                                        \
     {"items", "4-byte words for each thread, as far as shared memory allows", "4,8,16,32,44", "44"}}
// clang-format on

// The scratch and the launch, for a rung that has LOOK_BACK_KNOBS.
template <class P>
class LookBack {
  public:
    // The scratch is sized before the input's address is known, and so for the longest lead.
    LookBack(Scratch &scratch, const rungs_call *call, uint64_t n)
        : tiling_(Tiling<P>{rungs_knob_value(call, "block"), rows_for(call)}.within(
              device_limits().shared_bytes - SHARED_BYTES_BESIDE_TILE, 1)),
          stream_(call->stream),
          states_(scratch.take<State>(blocks_for(n + CACHE_LINE_BYTES, tiling_.tile_items()) + 1)) {
    }

    rungs_status run(P pass) const {
        Tiling<P> tiling = tiling_;
        tiling.skewed = line_up(pass);
        const unsigned tiles = blocks_for(pass.n, tiling.tile_items());
        // The ticket counter has the place after the last tile, so one memset clears everything.
        cudaMemsetAsync(states_, 0, (tiles + size_t{1}) * sizeof(State), stream_);
        return status_of(launch(look_back_kernel<P>,
                                {tiles, tiling.threads, tiling.shared_bytes(1), stream_}, pass,
                                tiling, reinterpret_cast<unsigned *>(states_ + tiles), states_));
    }

  private:
    using State = TileMailbox<typename P::Total>;

    static int rows_for(const rungs_call *call) {
        return std::max<int>(1, 4 * rungs_knob_value(call, "items") /
                                    sizeof(Vector<typename P::Input>));
    }

    Tiling<P> tiling_;
    cudaStream_t stream_;
    State *states_;
};
