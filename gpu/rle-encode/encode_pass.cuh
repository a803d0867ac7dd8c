// Run-length coding as a pass (gpu/passes/pass.cuh). Reducing a slice notes, in one bit an item,
// where its runs end; finishing turns those bits into runs.
#pragma once

#include "gpu/passes/pass.cuh"
#include "gpu/rle-encode/long_runs.cuh"
#include "gpu/rle-encode/run_writer.cuh"

// The runs that have ended, and where the one after them starts (0 if none has).
template <class Index>
struct RunsSoFar {
    using type = RunsSoFar;
    static constexpr bool COMMUTES = true;
    Index count, next_start;

    __device__ static RunsSoFar identity() { return {0, 0}; }
    __device__ static RunsSoFar combine(RunsSoFar earlier, RunsSoFar later) {
        return {earlier.count + later.count,
                Max<Index>::combine(earlier.next_start, later.next_start)};
    }
    __device__ RunsSoFar across_warp() const {
        return {warp_reduce<Sum<Index>>(count), warp_reduce<Max<Index>>(next_start)};
    }
};

template <>
__device__ inline RunsSoFar<uint32_t> warp_reduce<RunsSoFar<uint32_t>>(RunsSoFar<uint32_t> own) {
    return own.across_warp();
}
template <>
__device__ inline RunsSoFar<uint64_t> warp_reduce<RunsSoFar<uint64_t>>(RunsSoFar<uint64_t> own) {
    return own.across_warp();
}

// An Index can hold the input's length. A narrow one halves what the blocks pass to each other.
template <class T, class Index>
struct EncodePass : Pass<T, RunsSoFar<Index>> {
    using Runs = RunsSoFar<Index>;
    using Writer = RunWriter<T>;

    static constexpr bool TAKES_LEAD = true, LOOKS_AHEAD = true;
    static constexpr int NOTE_BYTES_PER_ROW = Slice<T>::ROW_ITEMS / 8;
    // The narrower its items, the more it may write for each byte that it reads.
    static constexpr size_t SINGLE_TILE_BYTES = std::min<size_t>(8 + 4 * sizeof(T), 24) << 10;
    __host__ __device__ static constexpr int workspace_bytes(int) {
        return Writer::ROOM * sizeof(uint16_t);
    }

    T *values;
    uint32_t *lengths; // null if they are not wanted
    uint64_t *runs;
    const Cuts *cuts;

    __device__ Runs reduce(const Slice<T> &slice) const {
#pragma unroll
        for (int row = 0; row < slice.rows(); row++)
            note_ends(slice, row, differs_from_next(slice.items + slice.place(row)));
        __syncwarp();
        if (!slice.is_inner || (sizeof(Index) > 4 && cuts))
            amend_ends(slice);

        uint32_t count = 0, next_start = 0;
#pragma unroll
        for (int first = 0; first < slice.count; first += Writer::STRETCH) {
            const uint32_t ends = own_ends(slice, first);
            count += __popc(ends);
            next_start = ends ? first + 32 * lane_index() + 32 - __clz(ends) : next_start;
        }
        const uint32_t last = warp_reduce<Max<uint32_t>>(next_start);
        return {warp_reduce<Sum<uint32_t>>(count),
                last ? static_cast<Index>(slice.first + last - this->lead) : 0};
    }

    __device__ void finish(const Slice<T> &slice, Runs before, Runs own) const {
        if (own.count == 0)
            return;
        Writer writer = {slice.items, static_cast<uint16_t *>(slice.workspace),
                         values + before.count, lengths ? lengths + before.count : nullptr,
                         static_cast<uint32_t>(before.next_start + this->lead - slice.first - 1)};
#pragma unroll 1
        for (int first = 0; first < slice.count; first += Writer::STRETCH)
            writer.add(first, slice.count, own_ends(slice, first));
        writer.flush();
    }

    __device__ void conclude(Runs total) const {
        *runs = total.count;
    }

  private:
    // Lanes that have less than a byte of bits join them with their neighbours'.
    __device__ static void note_ends(const Slice<T> &slice, int row, uint32_t ends) {
        constexpr int OWN = Vector<T>::SIZE, LANES = OWN < 8 ? 8 / OWN : 1;
#pragma unroll
        for (int lanes = 1; lanes < LANES; lanes *= 2)
            ends |= __shfl_down_sync(ALL_LANES, ends, lanes) << lanes * OWN;
        if (lane_index() % LANES == 0)
            static_cast<WordFor<LANES * OWN / 8> *>(
                slice.notes)[(row * WARP + lane_index()) / LANES] = ends;
    }

    // This lane's word of the stretch that starts at `first`.
    __device__ static uint32_t own_ends(const Slice<T> &slice, int first) {
        const int word = first / 32 + lane_index();
        const bool is_whole = slice.count % Writer::STRETCH == 0;
        return is_whole || 32 * word < slice.count
                   ? static_cast<const uint32_t *>(slice.notes)[word]
                   : 0;
    }

    // Adds the ends that comparing cannot find, and drops those outside the input.
    __device__ void amend_ends(const Slice<T> &slice) const {
        const int begin = slice.first ? 0 : this->lead, cut = cut_within(slice);
        const int last = slice.first + slice.count >= this->n ? slice.count - 1 : -1;
#pragma unroll 1
        for (int at = 32 * lane_index(); at < slice.count; at += Writer::STRETCH) {
            uint32_t &ends = static_cast<uint32_t *>(slice.notes)[at / 32];
            ends = (ends | bit(cut - at) | bit(last - at)) & bits_below(slice.count - at) &
                   ~bits_below(begin - at);
        }
    }

    __device__ static uint32_t bit(unsigned place) {
        return place < 32 ? 1u << place : 0;
    }
    __device__ static uint32_t bits_below(int place) {
        return place > 0 ? bit(place) - 1 : 0;
    }

    __device__ int cut_within(const Slice<T> &slice) const {
        for (int i = 0; sizeof(Index) > 4 && cuts && i < cuts->count; i++)
            if (uint64_t at = cuts->last_items[i] + this->lead - slice.first; at < slice.count)
                return static_cast<int>(at);
        return -1;
    }

    // A bit for each item of a lane's vector.
    template <class Wide>
    __device__ static uint32_t differs_from_next(const Wide *items) {
        const Vector<Wide> own = load_whole_vector(items);
        uint32_t ends = 0;
#pragma unroll
        for (int k = 0; k < own.SIZE; k++)
            ends |= (own.item[k] != (k + 1 < own.SIZE ? own.item[k + 1] : items[k + 1])) << k;
        return ends;
    }

    // Bytes are compared four at a time.
    __device__ static uint32_t differs_from_next(const uint8_t *bytes) {
        const auto *words = reinterpret_cast<const uint32_t *>(bytes);
        const Vector<uint32_t> own = load_whole_vector(words);
        uint32_t halves[2] = {};
#pragma unroll
        for (int i = 0; i < 4; i++) {
            const uint32_t next = i < 3 ? own.item[i + 1] : words[4];
            const uint32_t difference = own.item[i] ^ __funnelshift_r(own.item[i], next, 8);
            const uint32_t top_bits =
                (((difference & 0x7f7f7f7f) + 0x7f7f7f7f) | difference) & 0x80808080;
            // A dot product gathers them, and leaves the busier integer unit free.
            halves[i / 2] = __dp4a(top_bits, 0x08040201u << i % 2 * 4, halves[i / 2]);
        }
        return (halves[0] + 256 * halves[1]) / 0x80;
    }
};
