// What every selecting pass (gpu/passes/pass.cuh) has: the rule that says which of a lane's items
// are kept, and the ranks of those items. Neither flags nor ranks ever reach global memory.
#pragma once

#include "gpu/passes/pass.cuh"
#include "suites/select/interval.h"

namespace {

enum Rule { BY_BYTES, BY_BITS, BY_RANGE };

// Items of one or two bytes are tested a word at a time.
template <class T>
struct Narrow {
    static constexpr uint32_t EACH = ~0u / static_cast<T>(~0u),
                              TOP_BITS = EACH << (8 * sizeof(T) - 1);
    static constexpr uint32_t LOW_BITS = ~TOP_BITS;

    // Gathers the top bit of test(word) for each item of 16 bytes.
    template <class Test>
    __device__ static uint32_t test_each(const void *aligned, Test test) {
        const Vector<uint32_t> words = load_whole_vector(static_cast<const uint32_t *>(aligned));
        uint32_t bytes[2] = {};
#pragma unroll
        for (int i = 0; i < 4; i++) {
            const int first = i * 4 / sizeof(T);
            const uint32_t weights = (sizeof(T) == 1 ? 0x08040201u : 0x02000100u) << first % 8;
            bytes[first / 8] = __dp4a(test(words.item[i]) & TOP_BITS, weights, bytes[first / 8]);
        }
        return (bytes[0] + 256 * bytes[1]) / 0x80;
    }

    // An item is above the limit if adding the limit's complement carries.
    __device__ static uint32_t is_above(uint32_t word, T limit) {
        const uint32_t complement = ~(EACH * limit);
        const uint32_t carried = (word & LOW_BITS) + (complement & LOW_BITS);
        return word & complement | (word | complement) & carried;
    }
};

// Where each lane's kept items start, for a few rows at once: their counts share a word, and so
// one scan.
template <class T>
struct Ranks {
    static constexpr int FIELD_BITS = Slice<T>::ROW_ITEMS < 256 ? 8 : 10, ROWS = 32 / FIELD_BITS;
    int first[ROWS], total = 0;

    __device__ explicit Ranks(const uint32_t (&keepers)[ROWS]) {
        uint32_t counts = 0;
#pragma unroll
        for (int row = 0; row < ROWS; row++)
            counts += __popc(keepers[row]) << row * FIELD_BITS;
        const uint32_t with_own = warp_inclusive_scan<Sum<uint32_t>>(counts);
        const uint32_t totals = from_lane(with_own, WARP - 1);
#pragma unroll
        for (int row = 0; row < ROWS; row++) {
            first[row] = total + field(with_own - counts, row);
            total += field(totals, row);
        }
    }

    __device__ static int field(uint32_t word, int row) {
        return word >> row * FIELD_BITS & (1 << FIELD_BITS) - 1;
    }
};

// T is an unsigned type of the elements' width.
template <class T, Rule RULE>
struct Selection : Pass<T, Sum<uint64_t>> {
    static constexpr bool TAKES_LEAD = true;
    static constexpr int COMPANION_BITS = RULE == BY_BYTES ? 8 : RULE == BY_BITS ? 1 : 0;
    static constexpr int ITEMS = Vector<T>::SIZE;

    const uint8_t *companion; // the mask
    interval range;
    uint64_t *kept;

    // Turns a mask of bytes into bits, in place.
    __device__ void prepare_flags(const Slice<T> &slice) const {
        constexpr int TOGETHER = 4;
        const int pieces = RULE == BY_BYTES ? companion_bytes<Selection>(slice.count) / 16 : 0;
#pragma unroll
        for (int done = 0; done < pieces; done += TOGETHER * WARP) {
            auto piece = [=](int k) { return min(done + k * WARP + lane_index(), pieces - 1); };
            uint32_t bits[TOGETHER];
#pragma unroll
            for (int k = 0; k < TOGETHER && done + k * WARP < pieces; k++)
                bits[k] = Narrow<uint8_t>::test_each(
                    static_cast<const uint4 *>(slice.companion) + piece(k),
                    [](uint32_t word) { return Narrow<uint8_t>::is_above(word, 0); });
            __syncwarp();
#pragma unroll
            for (int k = 0; k < TOGETHER && done + k * WARP < pieces; k++)
                if (done + k * WARP + lane_index() < pieces)
                    static_cast<uint16_t *>(slice.companion)[piece(k)] = bits[k];
        }
        if (RULE == BY_BYTES)
            __syncwarp();
    }

    // A bit for each of this lane's items of a row.
    __device__ uint32_t keepers(const Slice<T> &slice, int row) const {
        return RULE == BY_RANGE ? only_real(in_range(slice, row), slice, slice.place(row))
                                : flags<ITEMS>(slice, lane_index() * ITEMS, row * ITEMS);
    }

    // The mask's bits for COUNT items, from a place and then so many words further on.
    template <int COUNT>
    __device__ uint32_t flags(const Slice<T> &slice, int place, int more_words) const {
        const unsigned own = companion_skew(*this, slice) / (RULE == BY_BYTES ? 8 : 1) + place;
        const uint32_t *words =
            static_cast<const uint32_t *>(slice.companion) + own / 32 + more_words;
        const uint32_t bits = __funnelshift_r(words[0], words[own % 32 + COUNT > 32], own);
        return only_real(bits & low_bits(COUNT), slice, place + 32 * more_words);
    }

    __device__ void conclude(uint64_t total) const {
        *kept = total;
    }

  private:
    __device__ static uint32_t low_bits(int count) {
        return count >= 32 ? ~0u : (1u << max(count, 0)) - 1;
    }

    // Clears the bits of padding, among those of the items from a place on.
    __device__ uint32_t only_real(uint32_t bits, const Slice<T> &slice, int place) const {
        if (slice.is_inner)
            return bits;
        return bits & low_bits(slice.count - place) &
               ~low_bits((slice.first ? 0 : this->lead) - place);
    }

    __device__ uint32_t in_range(const Slice<T> &slice, int row) const {
        if constexpr (sizeof(T) < 4) {
            // An item is above just one of these, unless the range wraps round.
            const T before = range.first - 1, last = range.first + range.span;
            return (before >= last ? low_bits(ITEMS) : 0) ^
                   Narrow<T>::test_each(slice.items + slice.place(row), [=](uint32_t word) {
                       return Narrow<T>::is_above(word, before) ^ Narrow<T>::is_above(word, last);
                   });
        } else {
            const Vector<T> own = slice.vector(row);
            uint32_t bits = 0;
#pragma unroll
            for (int k = 0; k < ITEMS; k++)
                bits |= interval_holds(range, own.item[k], sizeof(T)) << k;
            return bits;
        }
    }
};

} // namespace
