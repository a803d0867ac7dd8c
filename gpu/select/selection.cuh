// What every selecting pass (gpu/passes/pass.cuh) has: the rule that says which of a lane's items
// are kept, and the ranks of those items. Neither flags nor ranks ever reach global memory.
#pragma once

#include "gpu/passes/pass.cuh"
#include "suites/select/interval.h"

namespace {

enum Rule { BY_BYTES, BY_BITS, BY_RANGE };

// Gathers a bit from each of 16 bytes, where test(word) leaves only the top bit of those that pass.
template <class Test>
__device__ uint32_t test_bytes(const void *aligned, Test test) {
    const Vector<uint32_t> words = load_whole_vector(static_cast<const uint32_t *>(aligned));
    uint32_t halves[2] = {};
#pragma unroll
    for (int i = 0; i < 4; i++)
        halves[i / 2] = __dp4a(test(words.item[i]), 0x08040201u << i % 2 * 4, halves[i / 2]);
    return (halves[0] + 256 * halves[1]) / 0x80;
}

constexpr uint32_t TOP_BITS = 0x80808080, LOW_BITS = ~TOP_BITS, EACH_BYTE = 0x01010101;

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
                bits[k] = test_bytes(
                    static_cast<const uint4 *>(slice.companion) + piece(k),
                    [](uint32_t word) { return ((word & LOW_BITS) + LOW_BITS | word) & TOP_BITS; });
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
        uint32_t bits = RULE == BY_RANGE ? in_range(slice, row) : flags(slice, row);
        if (!slice.is_inner)
            bits &= items_before(slice.count - slice.place(row)) &
                    ~items_before((slice.first ? 0 : this->lead) - slice.place(row));
        return bits;
    }

    __device__ void conclude(uint64_t total) const {
        *kept = total;
    }

  private:
    __device__ static uint32_t items_before(int place) {
        return (1u << min(max(place, 0), ITEMS)) - 1;
    }

    __device__ uint32_t flags(const Slice<T> &slice, int row) const {
        const unsigned own =
            companion_skew(*this, slice) / (RULE == BY_BYTES ? 8 : 1) + lane_index() * ITEMS;
        const uint32_t *words =
            static_cast<const uint32_t *>(slice.companion) + own / 32 + row * ITEMS;
        return __funnelshift_r(words[0], words[own % 32 + ITEMS > 32], own) & items_before(ITEMS);
    }

    __device__ uint32_t in_range(const Slice<T> &slice, int row) const {
        if constexpr (sizeof(T) == 1) {
            // Four subtractions at once, and then the carry out of four additions.
            const uint32_t first = EACH_BYTE * static_cast<uint8_t>(range.first);
            const uint32_t spare = ~(EACH_BYTE * static_cast<uint8_t>(range.span));
            return 0xffff ^ test_bytes(slice.items + slice.place(row), [=](uint32_t word) {
                       const uint32_t low = (word | TOP_BITS) - (first & LOW_BITS);
                       const uint32_t top = low ^ word ^ ~first;
                       const uint32_t carry = (low & LOW_BITS) + (spare & LOW_BITS);
                       return (top & spare | (top | spare) & carry) & TOP_BITS;
                   });
        } else {
            const interval known = {range.first, range.span, sizeof(T) < 4 ? 0 : range.flip};
            const Vector<T> own = slice.vector(row);
            uint32_t bits = 0;
#pragma unroll
            for (int k = 0; k < ITEMS; k++)
                bits |= interval_holds(known, own.item[k], sizeof(T)) << k;
            return bits;
        }
    }
};

} // namespace
