// Run-length coding as a pass (gpu/passes/pass.cuh). Reducing a slice notes, in one bit a byte,
// where its runs end; finishing turns those bits into runs.
#pragma once

#include "gpu/passes/pass.cuh"
#include "gpu/rle-encode/long_runs.cuh"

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
template <class Index>
struct EncodePass : Pass<uint8_t, RunsSoFar<Index>> {
    using Runs = RunsSoFar<Index>;

    // Finishing takes a stretch at a time: one word of bits for each lane.
    static constexpr int STRETCH = WARP * 32;

    // Listing a stretch's runs pays unless they are dense. This many fit a card with 64 KB.
    __host__ __device__ static constexpr int most_listed(int rows) {
        return (rows > 1 ? STRETCH : ROW_BYTES) * 3 / 8;
    }

    static constexpr bool LOOKS_AHEAD = true;
    static constexpr int NOTE_BYTES_PER_ROW = ROW_BYTES / 8;
    __host__ __device__ static constexpr int workspace_bytes(int rows) {
        return most_listed(rows) * sizeof(uint16_t);
    }

    uint8_t *values;
    uint32_t *lengths;
    uint64_t *runs;
    const Cuts *cuts;

    __device__ Runs reduce(const Slice<uint8_t> &slice) const {
        const bool is_last = slice.first + slice.count >= this->n;
        const int cut = cut_within(slice);
        if (!is_last && cut < 0)
            return note_ends(slice, [](int, uint32_t ends) { return ends; });
        return note_ends(slice, [&](int at, uint32_t ends) {
            ends |= bit(cut - at) | (is_last ? bit(slice.count - 1 - at) : 0);
            return ends & ((1u << min(max(slice.count - at, 0), 16)) - 1);
        });
    }

    __device__ void finish(const Slice<uint8_t> &slice, Runs before, Runs own) const {
        // Positions count from the slice, modulo 2^32, which is enough for a length.
        Writer writer = {slice.items, values + before.count, lengths + before.count,
                         static_cast<uint32_t>(before.next_start - slice.first)};
#pragma unroll 1
        for (int first = 0; own.count && first < slice.count; first += STRETCH) {
            const int at = first + 32 * lane_index();
            uint32_t ends =
                at < slice.count ? static_cast<const uint32_t *>(slice.notes)[at / 32] : 0;
            const int count = warp_reduce<Sum<uint32_t>>(__popc(ends));
            if (count > most_listed(slice.rows()))
                writer.write_many(first, ends);
            else if (count)
                writer.write_few(at, ends, count, static_cast<uint16_t *>(slice.workspace));
        }
    }

    __device__ void conclude(Runs total) const {
        *runs = total.count;
    }

  private:
    // `amend` adds the ends that comparing cannot find, and drops those past the input.
    template <class Amend>
    __device__ Runs note_ends(const Slice<uint8_t> &slice, Amend amend) const {
        uint32_t count = 0, last_row_and_ends = 0;
#pragma unroll
        for (int row = 0; row < slice.rows(); row++) {
            const uint32_t ends =
                amend(slice.place(row), differs_from_next(slice.items + slice.place(row)));
            static_cast<uint16_t *>(slice.notes)[row * WARP + lane_index()] = ends;
            count += __popc(ends);
            last_row_and_ends = ends ? row << 16 | ends : last_row_and_ends;
        }
        const uint32_t next_start =
            count ? slice.place(last_row_and_ends >> 16) + 32 - __clz(last_row_and_ends & 0xffff)
                  : 0;
        const uint32_t last = warp_reduce<Max<uint32_t>>(next_start);
        return {warp_reduce<Sum<uint32_t>>(count),
                last ? static_cast<Index>(slice.first + last) : 0};
    }

    __device__ static uint32_t bit(int place) {
        return place >= 0 && place < 16 ? 1u << place : 0;
    }

    __device__ int cut_within(const Slice<uint8_t> &slice) const {
        for (int i = 0; cuts && i < cuts->count; i++)
            if (cuts->last_bytes[i] - slice.first < static_cast<uint64_t>(slice.count))
                return static_cast<int>(cuts->last_bytes[i] - slice.first);
        return -1;
    }

    // A bit for each of 16 bytes, comparing four at a time.
    __device__ static uint32_t differs_from_next(const uint8_t *bytes) {
        const auto *words = reinterpret_cast<const uint32_t *>(bytes);
        const Vector<uint32_t> own = load_whole_vector(words);
        uint32_t next = __shfl_down_sync(ALL_LANES, own.item[0], 1), bits = 0;
        if (lane_index() == WARP - 1)
            next = words[4];
#pragma unroll
        for (int i = 3; i >= 0; next = own.item[i--]) {
            uint32_t difference = own.item[i] ^ __funnelshift_r(own.item[i], next, 8);
            uint32_t top_bits =
                (((difference & 0x7f7f7f7f) + 0x7f7f7f7f) | difference) & 0x80808080;
            // The product gathers the four top bits at the top of the word.
            bits = __funnelshift_l(top_bits * 0x00204081, bits, 4);
        }
        return bits;
    }

    // Both ways write neighbouring runs from neighbouring lanes.
    struct Writer {
        const uint8_t *bytes;
        uint8_t *values;
        uint32_t *lengths;
        uint32_t run_start;

        // The lanes list their ends, and then share the list out evenly.
        __device__ void write_few(int at, uint32_t ends, int count, uint16_t *list) {
            int place = warp_inclusive_scan<Sum<int>>(__popc(ends)) - __popc(ends);
            for (; ends; ends &= ends - 1)
                list[place++] = at + __ffs(ends);
            __syncwarp();
#pragma unroll 2
            for (int run = lane_index(); run < count; run += WARP) {
                values[run] = bytes[list[run] - 1];
                lengths[run] = list[run] - (run ? list[run - 1] : run_start);
            }
            run_start = list[count - 1];
            values += count;
            lengths += count;
            __syncwarp();
        }

        // A lane for each byte. Several words are worked out before any is stored, which leaves no
        // branch between their loads.
        __device__ void write_many(int first, uint32_t own_ends) {
            constexpr int TOGETHER = 8;
            int written = 0;
#pragma unroll 1
            for (int word = 0; word < WARP; word += TOGETHER) {
                int run[TOGETHER];
                uint32_t length[TOGETHER];
                uint8_t value[TOGETHER];
#pragma unroll
                for (int k = 0; k < TOGETHER; k++, first += 32) {
                    const uint32_t ends = from_lane(own_ends, word + k),
                                   earlier = ends & lanes_below();
                    const bool is_end = ends >> lane_index() & 1;
                    run[k] = is_end ? written + __popc(earlier) : -1;
                    value[k] = bytes[is_end ? first + lane_index() : 0];
                    length[k] = first + lane_index() + 1 -
                                (earlier ? first + 32 - __clz(earlier) : run_start);
                    written += __popc(ends);
                    run_start = ends ? first + 32 - __clz(ends) : run_start;
                }
#pragma unroll
                for (int k = 0; k < TOGETHER; k++)
                    if (run[k] >= 0) {
                        values[run[k]] = value[k];
                        lengths[run[k]] = length[k];
                    }
            }
            values += written;
            lengths += written;
        }
    };
};
