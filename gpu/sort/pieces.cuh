// Writes a sorted tile out. Each digit's run of keys is cut into pieces, and the warps take the
// pieces in turn. The L2 cache takes far longer over part of a sector than over a whole one, so the
// rows of a piece start on sectors of the destination. A sector that two tiles share costs least if
// both write it at about the same time, so every tile lists its pieces in the order of its digits.
#pragma once

#include "gpu/sort/tile.cuh"

namespace sorting {

// One digit's keys in a sorted tile, and its place in the list of pieces.
struct Run {
    unsigned slot, length, first_piece;
};

// It belongs in shared memory.
template <class S>
class Pieces {
  public:
    using Key = typename S::Key;

    // Thread d gives the length of digit d's run, and its count with the tile's filling. The whole
    // block calls it. A run gets an odd number of slots, or equal runs would all start in one bank.
    __device__ static Run lay_out(unsigned length, unsigned count) {
        constexpr unsigned A_PIECE = 1 << 20; // so that one scan serves for slots and pieces
        const unsigned before = sum_before((count | 1) + pieces_for(length) * A_PIECE);
        return {before % A_PIECE, length, before / A_PIECE};
    }

    // Thread d says where in `to` its run goes.
    __device__ void cut(Run run, Arrays<Key> to, uint64_t destination) {
        const int early = S::PAIRS ? place_in_sector(to.values + destination)
                                   : place_in_sector(to.keys + destination);
        const int count = pieces_for(run.length);
        const int size = (steps_for(run.length) + S::WARPS - 1) / S::WARPS * STEP;
#pragma unroll 1
        for (int i = 0, at = -early; i < count; i++, at += size)
            pieces_[run.first_piece + i] = {
                static_cast<int64_t>(destination) + at, static_cast<int>(run.slot) + at,
                static_cast<int16_t>(i ? -1 : early),
                static_cast<int16_t>(min(static_cast<int>(run.length) - at, size))};
        if (threadIdx.x == DIGITS - 1)
            count_ = run.first_piece + count;
    }

    // Says whether the keys that this thread wrote were in order.
    __device__ bool write(const Tile<S> &tile, int place, Order<Key> order, Arrays<Key> to) const {
        bool in_order = true;
#pragma unroll 1
        for (int i = warp_index(), count = count_; i < count; i += S::WARPS) {
            Piece piece = pieces_[i];
#pragma unroll 1
            for (; piece.end > FEW_ROWS * WARP; piece = piece.after_step())
                in_order &= write_rows<ROWS>(piece, tile, place, order, to);
            if (piece.end > 0)
                in_order &= write_rows<FEW_ROWS>(piece, tile, place, order, to);
        }
        return in_order;
    }

  private:
    // A warp writes a step of rows at once, which holds nearly any run of evenly spread digits.
    static constexpr int MOST_KEYS = S::THREADS * S::MOST_ROWS, FEW_ROWS = 2;
    static constexpr int ROWS = std::max(FEW_ROWS, MOST_KEYS / DIGITS / WARP + 1),
                         STEP = ROWS * WARP;
    static constexpr int SECTOR_BYTES = 32, MOST_EARLY = SECTOR_BYTES / sizeof(uint32_t) - 1;

    struct alignas(16) Piece {
        int64_t destination;
        int slot;
        int16_t begin, end; // of the run, counted from `slot`; -1 if it began before

        __device__ Piece after_step() const {
            return {destination + STEP, slot + STEP, -1, static_cast<int16_t>(end - STEP)};
        }
    };

    __device__ static unsigned steps_for(unsigned length) {
        return length ? (length + MOST_EARLY + STEP - 1) / STEP : 0;
    }

    // A long run gives each warp a piece of several steps.
    __device__ static unsigned pieces_for(unsigned length) {
        return min(steps_for(length), S::WARPS);
    }

    template <class T>
    __device__ static int place_in_sector(const T *item) {
        return reinterpret_cast<uintptr_t>(item) % SECTOR_BYTES / sizeof(T);
    }

    template <int COUNT>
    __device__ static bool write_rows(Piece piece, const Tile<S> &tile, int place, Order<Key> order,
                                      Arrays<Key> to) {
        const int lane = lane_index(), left = piece.end - lane;
        auto is_mine = [&](int row) {
            return (row > 0 || lane >= piece.begin) && row * WARP < left;
        };
        Key keys[COUNT];
        uint32_t values[COUNT];
        bool in_order = true;
#pragma unroll
        for (int row = 0; row < COUNT; row++) {
            const int slot = piece.slot + lane + row * WARP;
            keys[row] = tile.key_in(slot);
            if constexpr (S::PAIRS)
                values[row] = tile.value_in(slot);
            const bool is_checked = is_mine(row) && (row > 0 || lane != piece.begin);
            in_order &= tile.follows_in_order(slot, place, order) | !is_checked;
        }
        to = to + (piece.destination + lane);
#pragma unroll
        for (int row = 0; row < COUNT; row++)
            if (is_mine(row)) {
                to.keys[row * WARP] = keys[row];
                if constexpr (S::PAIRS)
                    to.values[row * WARP] = values[row];
            }
        return in_order;
    }

    Piece pieces_[DIGITS + (MOST_KEYS + DIGITS * MOST_EARLY) / STEP];
    int count_;
};

} // namespace sorting
