// A pass at the speed of a plain copy: look-back without the waiting.
//
// One block stays resident on each SM and takes tiles round-robin, through a ring of stages in
// shared memory. In each turn its workers start loading one tile, reduce the one loaded before, and
// finish the one reduced LAG turns ago. Two more warps do the bookkeeping meanwhile: one posts each
// tile's total, and one collects the totals of the tiles since the block's last, which were posted
// a turn or two before. So memory is never idle, there is no chain to wait on, and a float sum has
// a fixed order.
#pragma once

#include "gpu/device/grid.cuh"
#include "gpu/passes/pass.cuh"
#include "gpu/passes/pipeline_mail.cuh"

namespace pipeline {

// The most that a tile may be; a short input or a small card gets less.
template <int WORKER_WARPS, int ROWS_PER_WARP, int LAG_TURNS>
struct Shape {
    static constexpr int WARPS = WORKER_WARPS, ROWS = ROWS_PER_WARP, LAG = LAG_TURNS;
    static constexpr int STAGES = LAG + 2, THREADS = (WARPS + 2) * WARP;
    static_assert(LAG >= 1 && MAILBOXES >= (2 * LAG + 2) * MAX_BLOCKS);
};

// What the largest cards, with 227 KB, have for a block's tiles.
constexpr size_t LARGEST_TILES_BYTES = 222 << 10;

// With as many rows as fit those cards, up to a limit.
template <class P, int WARPS, int MOST_ROWS, int LAG>
using FittedShape =
    Shape<WARPS, Tiling<P>{WARPS * WARP, MOST_ROWS}.within(LARGEST_TILES_BYTES, LAG + 2).rows, LAG>;

// Of all the tiles, a stretch has the Shape's full size and only inner slices.
struct Tiles {
    unsigned count, first_full, full_count;
};

template <class P, class S>
class Block {
  public:
    using Op = typename P::Op;
    using Total = typename P::Total;

    struct alignas(SHARED_ALIGNMENT) Shared {
        Total own[S::STAGES][S::WARPS], before_in_tile[S::STAGES][S::WARPS];
        Total since_last_tile[S::STAGES];
    };

    __device__ Block(const P &pass, Tiling<P> tiling, Tiles tiles, Mailbox<Total> *mail,
                     Shared &shared)
        : pass_(pass), tiling_(tiling), mail_(mail), shared_(shared), tiles_(tiles),
          turns_((tiles.count - blockIdx.x + gridDim.x - 1) / gridDim.x),
          // Through a shuffle, so that the compiler knows it to be the same in every lane.
          warp_(from_lane(warp_index(), 0)) {}

    __device__ void run() {
        // The scratch holds junk. Clearing it here hides the cost behind the first loads.
        if (is_poster())
            clear_share_of_mail();
        if (warp_ < tiling_.warps())
            load(0);
        cooperative_groups::this_grid().sync();

        if (warp_ < tiling_.warps())
            work();
        else
            keep_books();
    }

  private:
    // After the workers come the poster and the collector.
    __device__ bool is_poster() const { return warp_ == tiling_.warps(); }

    __device__ static unsigned tile(unsigned turn) { return turn * gridDim.x + blockIdx.x; }
    // A lane of the collector watches so many tiles. Where order matters they are consecutive, and
    // the ring is transposed, so that neighbouring lanes still read neighbouring mailboxes.
    static constexpr unsigned EACH = MAX_BLOCKS / WARP;
    __device__ Mailbox<Total> &mailbox(unsigned tile) const {
        constexpr unsigned COLUMNS = MAILBOXES / EACH;
        return mail_[Op::COMMUTES ? tile % MAILBOXES
                                  : tile % EACH * COLUMNS + tile / EACH % COLUMNS];
    }
    __device__ static uint32_t tag_of(unsigned tile) { return NO_MAIL + 1 + tile; }

    // Once in each turn. Unlike __syncthreads(), it lets warps arrive from different places.
    __device__ static void meet() { asm volatile("bar.sync 1, %0;" ::"r"(blockDim.x) : "memory"); }

    __device__ void work() const {
        Total before_tile = Op::identity();
        for (unsigned turn = 0; turn < turns_ + S::LAG; turn++) {
            if (turn < turns_) {
                load(turn + 1);
                reduce(turn);
            }
            meet();
            if (turn >= S::LAG)
                finish(turn - S::LAG, before_tile);
        }
    }

    __device__ void keep_books() const {
        for (unsigned turn = 0; turn < turns_ + S::LAG; turn++) {
            meet();
            if (is_poster() && turn < turns_)
                post_total(turn);
            // For the tile that the workers finish next; too early a turn wraps, and is passed
            // over.
            if (unsigned next = turn + 1 - S::LAG; !is_poster() && next < turns_)
                collect_totals(next);
            __syncwarp();
        }
    }

    __device__ void clear_share_of_mail() const {
#pragma unroll 1
        for (unsigned i = blockIdx.x * WARP + lane_index(); i < min(tiles_.count, MAILBOXES);
             i += gridDim.x * WARP)
            mailbox(i).post(NO_MAIL, Op::identity());
    }

    // Compiles `step` twice: once for a full tile, whose sizes are then known and whose loops
    // unroll completely.
    template <class Step>
    __device__ void with_slice(unsigned turn, Step step) const {
        const Tiling<P> full = {S::WARPS * WARP, S::ROWS, tiling_.skewed};
        if (tile(turn) - tiles_.first_full < tiles_.full_count)
            step(full.inner_slice(tile(turn), turn % S::STAGES, warp_));
        else
            step(tiling_.slice(pass_, tile(turn), turn % S::STAGES, warp_));
    }

    __device__ void load(int turn) const {
        with_slice(turn, [&](const auto &slice) { start_loading(pass_, slice); });
    }

    __device__ void reduce(unsigned turn) const {
        Total own;
        with_slice(turn, [&](const auto &slice) {
            await_slice<1>(pass_, slice);
            own = pass_.reduce(slice);
        });
        if (lane_index() == 0)
            shared_.own[turn % S::STAGES][warp_] = own;
        __syncwarp();
    }

    __device__ void finish(unsigned turn, Total &before_tile) const {
        const unsigned stage = turn % S::STAGES;
        before_tile = Op::combine(before_tile, shared_.since_last_tile[stage]);
        const Total before = Op::combine(before_tile, shared_.before_in_tile[stage][warp_]);
        const Total own = shared_.own[stage][warp_];
        with_slice(turn, [&](const auto &slice) { pass_.finish(slice, before, own); });
        if (tile(turn) == tiles_.count - 1 && threadIdx.x == tiling_.threads - 1)
            pass_.conclude(Op::combine(before, own));
        __syncwarp();
    }

    // Where order matters, that takes half the instructions of giving every lane the total.
    __device__ static Total total_in_first_lane(Total own) {
#pragma unroll
        for (int distance = 1; !Op::COMMUTES && distance < WARP; distance *= 2)
            own = Op::combine(own, from_lane(own, lane_index() ^ distance));
        return Op::COMMUTES ? warp_reduce<Op>(own) : own;
    }

    __device__ void post_total(unsigned turn) const {
        const bool has_worker = lane_index() < tiling_.warps();
        const Total own = has_worker ? shared_.own[turn % S::STAGES][lane_index()] : Op::identity();
        const Total tile_total = total_in_first_lane(own);
        if (lane_index() == 0)
            mailbox(tile(turn)).post(tag_of(tile(turn)), tile_total);
        const Total before = warp_scan<Op>(own).before;
        if (has_worker)
            shared_.before_in_tile[turn % S::STAGES][lane_index()] = before;
    }

    // The tiles from the block's previous one up to this one.
    __device__ void collect_totals(unsigned turn) const {
        const unsigned first = turn ? tile(turn - 1) : 0, end = tile(turn);
        auto watched = [=](int i) {
            return first + (Op::COMMUTES ? i * WARP + lane_index() : lane_index() * EACH + i);
        };
        // With no condition on the loads, the compiler starts them all before it waits for one.
        Letter<Total> letters[EACH] = {};
        for (uint32_t missing = end - first; missing;) {
#pragma unroll
            for (int i = 0; i < EACH; i++)
                letters[i] = mailbox(min(watched(i), end - 1)).peek();
            missing = 0;
#pragma unroll
            for (int i = 0; i < EACH; i++)
                missing |= letters[i].difference_from_tag(tag_of(min(watched(i), end - 1)));
        }
        Total total = Op::identity();
#pragma unroll
        for (int i = 0; i < EACH; i++)
            total = Op::combine(total, watched(i) < end ? letters[i].value() : Op::identity());
        total = total_in_first_lane(total);
        if (lane_index() == 0)
            shared_.since_last_tile[turn % S::STAGES] = total;
    }

    const P &pass_;
    const Tiling<P> tiling_;
    Mailbox<Total> *const mail_;
    Shared &shared_;
    const Tiles tiles_;
    const unsigned turns_;
    const int warp_;
};

template <class P, class S>
__global__ __launch_bounds__(S::THREADS, 1) void kernel(const __grid_constant__ P pass,
                                                        Tiling<P> tiling, Tiles tiles,
                                                        Mailbox<typename P::Total> *mail) {
    __shared__ typename Block<P, S>::Shared shared;
    Block<P, S>(pass, tiling, tiles, mail, shared).run();
}

// An input that fits one tile needs no mail, and so no cooperative launch.
template <class P>
__global__ __launch_bounds__(1024, 1) void single_tile_kernel(P pass, Tiling<P> tiling) {
    auto slice = tiling.slice(pass, 0, 0, warp_index());
    start_loading(pass, slice);
    await_slice<0>(pass, slice);
    typename P::Total own = pass.reduce(slice);
    finish_slice(pass, slice, scan_across_warps<typename P::Op>(own).before, own, true);
}

// As much of the shape as fits the card. A short input gets the smallest tiles that take no more
// turns, to keep every SM busy.
template <class S, class P>
Tiling<P> tiling_for(uint64_t all_rows, uint64_t blocks, size_t shared_bytes) {
    const size_t room = shared_bytes - sizeof(typename Block<P, S>::Shared);
    Tiling<P> tiling = Tiling<P>{S::WARPS * WARP, S::ROWS}.within(room, S::STAGES);
    while (tiling.shared_bytes(S::STAGES) > room)
        tiling.threads -= WARP;
    const uint64_t turns = ceil_div(all_rows, blocks * tiling.warps() * tiling.rows);
    tiling.rows = static_cast<int>(ceil_div(all_rows, blocks * tiling.warps() * turns));
    return tiling;
}

template <class S, class P>
Tiles tiles_of(const P &pass, const Tiling<P> &tiling) {
    const bool is_full = tiling.warps() == S::WARPS && tiling.rows == S::ROWS;
    const unsigned first_full = !tiling.first_is_inner(pass);
    const unsigned end_full = is_full ? (pass.n - tiling.reach()) / tiling.tile_items() : 0;
    return {blocks_for(pass.n, tiling.tile_items()), first_full,
            std::max(first_full, end_full) - first_full};
}

template <class S, class P, size_t MAIL_BYTES>
rungs_status run(P pass, MailboxesFor<MAIL_BYTES> mail, cudaStream_t stream) {
    static_assert(sizeof(typename P::Total) <= MAIL_BYTES);
    const DeviceLimits limits = device_limits();
    const bool skewed = line_up(pass);
    const uint64_t all_rows = max_u64(1, ceil_div(pass.n, Slice<typename P::Input>::ROW_ITEMS));
    if (pass.n <= P::SINGLE_TILE_BYTES / sizeof(typename P::Input)) {
        const int rows = static_cast<int>(ceil_div(all_rows, MAX_WARPS));
        const Tiling<P> tiling = {WARP * static_cast<int>(ceil_div(all_rows, rows)), rows, skewed};
        if (tiling.shared_bytes(1) + SHARED_BYTES_BESIDE_TILE <=
            static_cast<size_t>(limits.shared_bytes))
            return status_of(launch(single_tile_kernel<P>,
                                    {1, tiling.threads, tiling.shared_bytes(1), stream}, pass,
                                    tiling));
    }

    const unsigned blocks = std::min(limits.sms, MAX_BLOCKS);
    Tiling<P> tiling = tiling_for<S, P>(all_rows, blocks, limits.shared_bytes);
    tiling.skewed = skewed;
    if (ceil_div(pass.n, tiling.tile_items()) > MOST_TILES)
        return RUNGS_BAD_ARGUMENT;
    const Tiles tiles = tiles_of<S>(pass, tiling);
    return status_of(launch_together(kernel<P, S>,
                                     {std::min(blocks, tiles.count), tiling.threads + 2 * WARP,
                                      tiling.shared_bytes(S::STAGES), stream},
                                     pass, tiling, tiles,
                                     static_cast<Mailbox<typename P::Total> *>(mail.start)));
}

} // namespace pipeline
