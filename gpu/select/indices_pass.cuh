// Selecting positions, as a pass. A position is wider than its element, so a slice cannot be packed
// in place. Reducing leaves a bitmap of the kept items, and finishing lists them a few rows at a
// time.
#pragma once

#include "gpu/passes/packing.cuh"
#include "gpu/passes/pipeline.cuh"
#include "gpu/select/selection.cuh"

namespace {

// With a mask, T is a byte, and the bitmap is the mask. For a range, it is in the notes.
template <class T, Rule RULE>
struct IndicesPass : Selection<T, RULE> {
    static_assert(RULE == BY_RANGE || sizeof(T) == 1);
    // Whatever T is, the bitmap is read in rows that give a lane 16 bits.
    static constexpr int LANE_BITS = 16, ROW_BITS = WARP * LANE_BITS, ROWS = Ranks<uint8_t>::ROWS;
    static constexpr bool READS_ITEMS = RULE == BY_RANGE;
    static constexpr int NOTE_BYTES_PER_ROW = READS_ITEMS ? Slice<T>::ROW_ITEMS / 8 : 0;
    static constexpr size_t SINGLE_TILE_BYTES = 6144 * sizeof(T);
    __host__ __device__ static constexpr int workspace_bytes(int rows) {
        const int items = rows * Slice<T>::ROW_ITEMS;
        return (items < ROWS * ROW_BITS ? items : ROWS * ROW_BITS) * sizeof(uint16_t);
    }

    uint64_t *out;

    __device__ uint64_t reduce(const Slice<T> &slice) const {
        constexpr int TOGETHER = 4;
        this->prepare_flags(slice);
#pragma unroll
        for (int done = 0; READS_ITEMS && done < slice.rows(); done += TOGETHER) {
            uint32_t keepers[TOGETHER];
#pragma unroll
            for (int k = 0; k < TOGETHER && done + k < slice.rows(); k++)
                keepers[k] = this->keepers(slice, done + k);
#pragma unroll
            for (int k = 0; k < TOGETHER && done + k < slice.rows(); k++)
                note(slice, done + k, keepers[k]);
        }
        __syncwarp();
        return warp_reduce<Sum<uint32_t>>(count_share(slice));
    }

    __device__ void finish(const Slice<T> &slice, uint64_t before, uint64_t own) const {
        if (static_cast<int>(own) * SPARSE < slice.count)
            write_few(slice, out + before);
        else
            write_many(slice, out + before, out + before + own);
    }

  private:
    // Where fewer than one item in so many is kept, it is cheaper to look only at the set bits.
    static constexpr int SPARSE = 16;

    template <int COUNT>
    __device__ uint32_t bitmap(const Slice<T> &slice, int piece) const {
        using Piece = std::conditional_t<COUNT == 16, uint16_t, uint32_t>;
        if (piece * COUNT >= slice.count)
            return 0;
        return READS_ITEMS ? static_cast<const Piece *>(slice.notes)[piece]
                           : this->template flags<COUNT>(slice, piece * COUNT, 0);
    }

    // A lane's share of the bitmap is so many neighbouring words.
    __device__ static int share_of(const Slice<T> &slice) {
        return (slice.count + 32 * WARP - 1u) / (32 * WARP);
    }

    __device__ uint32_t count_share(const Slice<T> &slice) const {
        uint32_t count = 0;
#pragma unroll
        for (int k = 0; k < share_of(slice); k++)
            count += __popc(bitmap<32>(slice, lane_index() * share_of(slice) + k));
        return count;
    }

    __device__ void write_few(const Slice<T> &slice, uint64_t *to) const {
        const uint32_t count = count_share(slice);
        to += warp_inclusive_scan<Sum<uint32_t>>(count) - count;
#pragma unroll
        for (int k = 0; k < share_of(slice); k++) {
            const int word = lane_index() * share_of(slice) + k;
#pragma unroll 1
            for (uint32_t bits = bitmap<32>(slice, word); bits; bits &= bits - 1)
                *to++ = slice.first - this->lead + (32 * word + __ffs(bits) - 1u);
        }
    }

    __device__ void write_many(const Slice<T> &slice, uint64_t *to, const uint64_t *end) const {
        uint16_t *places = static_cast<uint16_t *>(slice.workspace);
#pragma unroll 1
        for (int done = 0; to != end; done += ROWS) {
            uint32_t keepers[ROWS];
#pragma unroll
            for (int row = 0; row < ROWS; row++)
                keepers[row] = bitmap<LANE_BITS>(slice, (done + row) * WARP + lane_index());
            const Ranks<uint8_t> ranks(keepers);
#pragma unroll
            for (int row = 0; row < ROWS && (done + row) * ROW_BITS < slice.count; row++)
                list(places + ranks.first[row], row * ROW_BITS + lane_index() * LANE_BITS,
                     keepers[row]);
            __syncwarp();
            write(to, places, ranks.total, slice.first - this->lead + done * ROW_BITS);
            __syncwarp();
            to += ranks.total;
        }
    }

    // Lanes with fewer than eight items share a byte.
    __device__ static void note(const Slice<T> &slice, int row, uint32_t keepers) {
        constexpr int ITEMS = Vector<T>::SIZE;
#pragma unroll
        for (int lanes = 1; lanes * ITEMS < 8; lanes *= 2)
            keepers |= __shfl_down_sync(ALL_LANES, keepers, lanes) << lanes * ITEMS;
        using Piece = std::conditional_t<ITEMS == 16, uint16_t, uint8_t>;
        if (lane_index() * ITEMS % 8 == 0)
            static_cast<Piece *>(slice.notes)[slice.place(row) / 8u / sizeof(Piece)] = keepers;
    }

    __device__ static void list(uint16_t *places, int first, uint32_t keepers) {
        uint16_t own[LANE_BITS];
#pragma unroll
        for (int k = 0; k < LANE_BITS; k++)
            own[k] = first + k;
        store_kept(places, own, keepers);
    }

    // Starts a few lanes early, so that the warp stores whole lines.
    __device__ static void write(uint64_t *to, const uint16_t *places, int count, uint64_t first) {
        const int early = reinterpret_cast<uintptr_t>(to) % CACHE_LINE_BYTES / sizeof *to;
        constexpr int TOGETHER = 4;
#pragma unroll 1
        for (int done = -early; done < count; done += TOGETHER * WARP) {
            const int i = done + lane_index();
            auto exists = [=](int k) { return static_cast<unsigned>(i + k * WARP) < count; };
            uint32_t own[TOGETHER];
#pragma unroll
            for (int k = 0; k < TOGETHER; k++)
                if (exists(k))
                    own[k] = (places + i)[k * WARP];
#pragma unroll
            for (int k = 0; k < TOGETHER; k++)
                if (exists(k))
                    (to + i)[k * WARP] = first + own[k];
        }
    }
};

template <class T, Rule RULE>
rungs_status select_indices(const Selection<T, RULE> &selection, uint64_t *out, void *scratch,
                            cudaStream_t stream) {
    using P = IndicesPass<T, RULE>;
    Scratch pieces(scratch);
    // A mask's tile writes up to eight times its size, so small ones share the work more evenly.
    using Shape = pipeline::FittedShape<P, P::READS_ITEMS ? 16 : 8, P::READS_ITEMS ? 12 : 6, 2>;
    return pipeline::run<Shape>(P{selection, out}, pipeline::Mailboxes(pieces), stream);
}

} // namespace
