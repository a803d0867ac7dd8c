// Sorts a tile by one digit, from registers into shared memory. Each warp holds a slice of the
// tile, in rows of 32 keys.
//
// A key's slot comes from an atomic addition to its warp's counter for its digit. That is stable
// only if the lanes are served in order, which cards do and CUDA does not promise. So the order is
// checked as the tile is read back, and the caller repeats the work by votes if it was wrong.
#pragma once

#include "gpu/sort/job.cuh"

namespace sorting {

// A slice has whole groups of rows, which are in flight together.
template <class KeyBits, bool WITH_VALUES, int THREAD_COUNT, int ROW_LIMIT, int GROUP_ROWS>
struct Shape {
    using Key = KeyBits;
    static constexpr bool PAIRS = WITH_VALUES;
    static constexpr int THREADS = THREAD_COUNT, WARPS = THREADS / WARP;
    static constexpr int MOST_ROWS = ROW_LIMIT, GROUP = GROUP_ROWS;
    static_assert(THREADS >= DIGITS && MOST_ROWS % GROUP == 0 && THREADS * MOST_ROWS < 1 << 16);

    // A test replaces this with one that serves the lanes out of order.
    __device__ static unsigned take_slot(unsigned *counter) { return atomicAdd(counter, 1); }
};

template <class S>
class Tile {
  public:
    using Key = typename S::Key;

    static constexpr size_t shared_bytes(int rows) {
        return COUNTERS * sizeof(unsigned) +
               slots_for(rows) *
                   (sizeof(Key) + (S::PAIRS ? sizeof(uint32_t) + sizeof(uint16_t) : 0));
    }

    __device__ Tile(Order<Key> order, int rows)
        : order_(order), rows_(rows), first_(warp_index() * rows * WARP + lane_index()),
          counters_(shared_memory<unsigned>()), own_counters_(counters_ + warp_index() * DIGITS),
          sorted_keys_(reinterpret_cast<Key *>(counters_ + COUNTERS)),
          sorted_values_(reinterpret_cast<uint32_t *>(sorted_keys_ + slots_for(rows))),
          origins_(reinterpret_cast<uint16_t *>(sorted_values_ + slots_for(rows))) {}

    __device__ unsigned size() const { return S::THREADS * rows_; }

    // A short tile is filled up with keys that sort last.
    __device__ void load(Arrays<const Key> from, unsigned length) {
        const int left = length - first_;
        from = from + first_;
        for_rows([&](int row) {
            keys_[row] = order_.last_key();
            if constexpr (S::PAIRS)
                values_[row] = 0;
            if (row * WARP < left)
                load_row(from, row);
        });
    }

    // Thread d gets the tile's count of digit d, with the filling. The whole block calls it.
    __device__ unsigned count(int place) {
        for (int i = lane_index(); i < DIGITS / 4; i += WARP)
            reinterpret_cast<uint4 *>(own_counters_)[i] = {};
        __syncwarp();
        for_rows([&](int row) { atomicAdd(own_counters_ + digit(row, place), 1); });
        __syncthreads();
        unsigned total = 0;
        if (threadIdx.x < DIGITS)
#pragma unroll
            for (int warp = 0; warp < S::WARPS; warp++)
                total += counters_[warp * DIGITS + threadIdx.x];
        return total;
    }

    __device__ unsigned without_filling(unsigned total, unsigned length) const {
        return threadIdx.x == DIGITS - 1 ? total - (size() - length) : total;
    }

    // Thread d gives digit d its first slot. The whole block calls it.
    __device__ void start_at(unsigned slot) {
        if (threadIdx.x < DIGITS) {
#pragma unroll
            for (int warp = 0; warp < S::WARPS; warp++) {
                const unsigned count = counters_[warp * DIGITS + threadIdx.x];
                counters_[warp * DIGITS + threadIdx.x] = slot;
                slot += count;
            }
        }
        __syncthreads();
    }

    // Puts the keys in their slots. If `next` has keys, they are a whole tile, which is loaded as
    // the registers come free. Atomics on one counter take turns, so each warp chooses its way by
    // a sample of its digits.
    __device__ void rank(int place, unsigned length, bool by_votes, Arrays<const Key> next) {
        constexpr unsigned FEW = 5, MANY = 7; // lanes with one digit
        const unsigned sample = digit(0, place), alike = __popc(lanes_alike(sample));
        const unsigned most = warp_reduce<Max<uint32_t>>(alike * DIGITS + sample);
        const unsigned common = most % DIGITS;
        if (__any_sync(ALL_LANES,
                       by_votes | escapes_check(length) | (sample != common && alike > MANY)))
            rank_by_votes(place, next);
        else if (most / DIGITS > FEW)
            rank_around(common, place, next);
        else
            scatter(place, next,
                    [&](unsigned digit) { return S::take_slot(own_counters_ + digit); });
    }

    __device__ Key key_in(int slot) const {
        return sorted_keys_[slot];
    }
    __device__ uint32_t value_in(int slot) const {
        return sorted_values_[slot];
    }

    // The check on two neighbours with the same digit. Pairs must be in the order that they had.
    // Keys alone were sorted by their lower digits, and need only be so still.
    __device__ bool follows_in_order(int slot, int place, Order<Key> order) const {
        if constexpr (S::PAIRS)
            return origins_[slot - 1] < origins_[slot];
        const Key lower_digits = (Key{1} << DIGIT_BITS * place) - 1;
        return (order(key_in(slot - 1)) & lower_digits) <= (order(key_in(slot)) & lower_digits);
    }

  private:
    static constexpr int COUNTERS = S::WARPS * DIGITS + WARP; // and an idle one for each lane

    // A spare slot for each digit, and as many again for reads that overshoot.
    __host__ __device__ static constexpr int slots_for(int rows) {
        return S::THREADS * rows + 2 * DIGITS;
    }

    __device__ unsigned digit(int row, int place) const {
        return digit_at(order_(keys_[row]), place);
    }

    // Not __ldcs: streaming loads made the sort of pairs 5% slower on an H200.
    __device__ void load_row(Arrays<const Key> own, int row) {
        keys_[row] = __ldcg(own.keys + row * WARP);
        if constexpr (S::PAIRS)
            values_[row] = __ldcg(own.values + row * WARP);
    }

    template <class Body>
    __device__ void for_groups(Body body) const {
#pragma unroll
        for (int group = 0; group < S::MOST_ROWS; group += S::GROUP) {
            if (group >= rows_)
                break;
            body(group);
        }
    }

    template <class Body>
    __device__ void for_rows(Body body) const {
        for_groups([&](int group) {
#pragma unroll
            for (int k = 0; k < S::GROUP; k++)
                body(group + k);
        });
    }

    // The check does not see the filling, and on keys alone cannot tell -0 from +0.
    __device__ bool escapes_check(unsigned length) const {
        bool escapes = first_ + (rows_ - 1) * WARP >= length;
        if (!S::PAIRS && order_.has_two_zeros())
            for_rows([&](int row) { escapes |= keys_[row] == Order<Key>::SIGN; });
        return escapes;
    }

    template <class SlotOf>
    __device__ void scatter(int place, Arrays<const Key> next, SlotOf slot_of) {
        // Hides that the digits are those of count(), or all would be kept in registers.
        asm volatile("" : "+r"(place));
        for_groups([&](int group) {
            unsigned slots[S::GROUP];
#pragma unroll
            for (int k = 0; k < S::GROUP; k++)
                slots[k] = slot_of(digit(group + k, place));
#pragma unroll
            for (int k = 0; k < S::GROUP; k++) {
                sorted_keys_[slots[k]] = keys_[group + k];
                if constexpr (S::PAIRS) {
                    sorted_values_[slots[k]] = values_[group + k];
                    origins_[slots[k]] = first_ + (group + k) * WARP;
                }
            }
            if (next.keys)
#pragma unroll
                for (int k = 0; k < S::GROUP; k++)
                    load_row(next + first_, group + k);
        });
    }

    // One vote ranks the commonest digit, and atomics the others. Idle counters save a branch.
    __device__ void rank_around(unsigned common, int place, Arrays<const Key> next) {
        unsigned *const idle = counters_ + S::WARPS * DIGITS + lane_index();
        unsigned free_slot = own_counters_[common];
        scatter(place, next, [&](unsigned digit) {
            const unsigned alike = __ballot_sync(ALL_LANES, digit == common);
            const unsigned voted = free_slot + __popc(alike & lanes_below());
            free_slot += __popc(alike);
            const unsigned taken = S::take_slot(digit == common ? idle : own_counters_ + digit);
            return digit == common ? voted : taken;
        });
    }

    // Stable on any card.
    __device__ void rank_by_votes(int place, Arrays<const Key> next) {
        scatter(place, next, [&](unsigned digit) {
            const unsigned alike = lanes_alike(digit);
            const unsigned slot = own_counters_[digit] + __popc(alike & lanes_below());
            __syncwarp();
            if (alike >> lane_index() == 1)
                own_counters_[digit] = slot + 1;
            __syncwarp();
            return slot;
        });
    }

    const Order<Key> order_;
    const int rows_;
    const unsigned first_; // the index in the tile of this lane's key in row 0
    unsigned *const counters_, *const own_counters_;
    Key *const sorted_keys_;
    uint32_t *const sorted_values_;
    uint16_t *const origins_;
    Key keys_[S::MOST_ROWS];
    uint32_t values_[S::PAIRS ? S::MOST_ROWS : 1];
};

} // namespace sorting
