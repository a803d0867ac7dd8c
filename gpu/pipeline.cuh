// A pass at the speed of a plain copy: look-back without the waiting.
//
// One block stays resident on each SM and takes tiles round-robin, through a ring of stages in
// shared memory. In each turn it starts loading one tile, reduces an earlier one and posts its
// total, and finishes the oldest. The prefix of that tile is the block's own previous prefix plus
// the totals of the tiles in between: one read for each thread, of mail posted turns ago. So
// memory is never idle, there is no chain to wait on, and a float sum has a fixed order.
#pragma once

#include <cooperative_groups.h>

#include "gpu/pass.cuh"
#include "gpu/pipeline_mail.cuh"

namespace pipeline {

template <class T, int STAGES>
struct BlockState {
    T warp_totals[STAGES][MAX_WARPS];
    T between[2][MAX_BLOCKS / WARP]; // the totals since the block's last tile, 32 to an entry
};

// A tile is loaded AHEAD turns before it is reduced, and finished LAG turns after.
template <class P, int AHEAD, int LAG, class Total = typename P::Total>
__global__ __launch_bounds__(1024) void kernel(P pass, Tiling<P> tiling, uint64_t tiles,
                                               TurnMailbox<Total> *mail) {
    using Op = typename P::Op;
    constexpr int STAGES = AHEAD + 1 + LAG;
    static_assert(AHEAD >= 1 && LAG >= 1 && MAIL_TURNS >= 2 * LAG + 2);
    __shared__ BlockState<Total, STAGES> state;

    const int blocks = gridDim.x;
    const int turns = static_cast<int>((tiles - blockIdx.x + blocks - 1) / blocks);
    auto tile_of = [&](int turn) { return static_cast<uint64_t>(turn) * blocks + blockIdx.x; };
    auto slice_of = [&](int turn) { return tiling.slice(pass, tile_of(turn), turn % STAGES); };
    auto mailbox = [&](int turn, int block) { return mail + (turn % MAIL_TURNS) * blocks + block; };

    // The scratch holds junk. Clearing it here hides the cost behind the first loads.
    if (threadIdx.x < MAIL_TURNS)
        mailbox(threadIdx.x, blockIdx.x)->post(NO_MAIL, Op::identity());
    for (int turn = 0; turn < AHEAD; turn++)
        start_loading(pass, slice_of(turn));
    cooperative_groups::this_grid().sync();

    // Thread j watches the j-th tile counting from this block's previous one.
    const bool wraps = blockIdx.x + threadIdx.x >= blocks;
    const int watched_block = blockIdx.x + threadIdx.x - (wraps ? blocks : 0);
    Total before_tile = Op::identity();

    for (int turn = 0; turn < turns + LAG; turn++) {
        const int oldest = turn - LAG;

        // Ask for the mail first: behind the bulk loads, it would wait for all of them.
        const int watched_turn = oldest - 1 + wraps;
        const bool watches = threadIdx.x < blocks && watched_turn >= 0;
        Letter<Total> letter = {};
        if (watches)
            letter = mailbox(watched_turn, watched_block)->peek();

        start_loading(pass, slice_of(turn + AHEAD));

        if (turn < turns) {
            await_copies<AHEAD>();
            Total own = pass.reduce(slice_of(turn));
            if (lane_index() == 0)
                state.warp_totals[turn % STAGES][warp_index()] = own;
        }

        if (oldest >= 0 && warp_index() * WARP < blocks) {
            while (watches && letter.tag() != watched_turn + 1u)
                letter = mailbox(watched_turn, watched_block)->peek();
            Total some = warp_reduce<Op>(watches ? letter.value() : Op::identity());
            if (lane_index() == 0)
                state.between[turn % 2][warp_index()] = some;
        }
        __syncthreads();

        if (turn < turns && warp_index() == warp_count() - 1) {
            Total tile_total = scan_warp_totals<Op>(state.warp_totals[turn % STAGES]).total;
            if (lane_index() == 0)
                mailbox(turn, blockIdx.x)->post(turn + 1, tile_total);
        }

        if (oldest >= 0) {
            for (int i = 0; i * WARP < blocks; i++)
                before_tile = Op::combine(before_tile, state.between[turn % 2][i]);
            const Total *totals = state.warp_totals[oldest % STAGES];
            Total before = Op::combine(before_tile, scan_warp_totals<Op>(totals).before);
            finish_slice(pass, slice_of(oldest), before, totals[warp_index()],
                         tile_of(oldest) == tiles - 1);
            __syncwarp();
        }
    }
}

// An input that fits one tile needs no mail, and so no cooperative launch.
template <class P>
__global__ __launch_bounds__(1024) void single_tile_kernel(P pass, Tiling<P> tiling) {
    auto slice = tiling.slice(pass, 0, 0);
    start_loading(pass, slice);
    await_copies<0>();
    typename P::Total own = pass.reduce(slice);
    finish_slice(pass, slice, scan_across_warps<typename P::Op>(own).before, own, true);
}

struct Shape {
    int threads;
    int rows; // for each warp, at most
    int blocks_per_sm = 1;
    int single_tile_rows = 64;
};

template <int AHEAD, int LAG, class P>
rungs_status run(const P &pass, Shape shape, Mailboxes mail, cudaStream_t stream) {
    using Total = typename P::Total;
    constexpr int STAGES = AHEAD + 1 + LAG;
    static_assert(sizeof(Total) <= sizeof(uint4));

    uint64_t all_rows = max_u64(1, ceil_div(pass.n, Slice<typename P::Input>::ROW_ITEMS));
    if (all_rows <= static_cast<uint64_t>(shape.single_tile_rows)) {
        int rows = static_cast<int>(ceil_div(all_rows, MAX_WARPS));
        Tiling<P> tiling = {WARP * static_cast<int>(ceil_div(all_rows, rows)), rows};
        return status_of(launch(single_tile_kernel<P>,
                                {1, tiling.threads, tiling.shared_bytes(1), stream}, pass, tiling));
    }

    DeviceLimits limits = device_limits();
    size_t room = (limits.shared_bytes + 1024) / shape.blocks_per_sm - 1024 -
                  sizeof(BlockState<Total, STAGES>);
    Tiling<P> tiling = Tiling<P>{shape.threads, shape.rows}.within(room, STAGES);
    uint64_t blocks = std::min({limits.sms * shape.blocks_per_sm, tiling.threads, MAX_BLOCKS});
    // The smallest tiles that take no more turns, so that the last turn is nearly full.
    uint64_t turns = ceil_div(all_rows, blocks * tiling.warps() * tiling.rows);
    tiling.rows = static_cast<int>(ceil_div(all_rows, blocks * tiling.warps() * turns));
    uint64_t tiles = ceil_div(pass.n, tiling.tile_items());
    return status_of(launch_together(kernel<P, AHEAD, LAG>,
                                     {static_cast<unsigned>(min_u64(blocks, tiles)), tiling.threads,
                                      tiling.shared_bytes(STAGES), stream},
                                     pass, tiling, tiles,
                                     static_cast<TurnMailbox<Total> *>(mail.start)));
}

} // namespace pipeline
