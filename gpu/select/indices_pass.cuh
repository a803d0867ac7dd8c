// Selecting positions, as a pass. A position is wider than its element, so a slice cannot be packed
// in place. Reducing notes which items are kept, and finishing lists those a few rows at a time.
#pragma once

#include "gpu/passes/pipeline.cuh"
#include "gpu/select/selection.cuh"

namespace {

template <class T, Rule RULE>
struct IndicesPass : Selection<T, RULE> {
    static constexpr int ROWS = Ranks<T>::ROWS;
    static constexpr bool READS_ITEMS = RULE == BY_RANGE;
    static constexpr int NOTE_BYTES_PER_ROW = WARP * sizeof(uint16_t);
    static constexpr size_t SINGLE_TILE_BYTES = 6144 * sizeof(T);
    __host__ __device__ static constexpr int workspace_bytes(int rows) {
        return (rows < ROWS ? rows : ROWS) * Slice<T>::ROW_ITEMS * sizeof(uint16_t);
    }

    uint64_t *out;

    __device__ uint64_t reduce(const Slice<T> &slice) const {
        const int first_flag = this->prepare_flags(slice);
        uint32_t count = 0;
#pragma unroll
        for (int row = 0; row < slice.rows(); row++) {
            const uint32_t keepers = this->keepers(slice, row, first_flag);
            note(slice, row) = keepers;
            count += __popc(keepers);
        }
        return warp_reduce<Sum<uint32_t>>(count);
    }

    __device__ void finish(const Slice<T> &slice, uint64_t before, uint64_t own) const {
        uint16_t *places = static_cast<uint16_t *>(slice.workspace);
        uint64_t *to = out + before, *const end = to + own;
#pragma unroll 1
        for (int done = 0; to != end; done += ROWS) {
            uint32_t keepers[ROWS];
#pragma unroll
            for (int row = 0; row < ROWS; row++)
                keepers[row] = done + row < slice.rows() ? note(slice, done + row) : 0;
            const Ranks<T> ranks(keepers);
#pragma unroll
            for (int row = 0; row < ROWS; row++)
                list(places + ranks.first[row], slice.place(done + row), keepers[row]);
            __syncwarp();
            write(to, places, ranks.total, slice.first - this->lead);
            __syncwarp();
            to += ranks.total;
        }
    }

  private:
    __device__ static uint16_t &note(const Slice<T> &slice, int row) {
        return static_cast<uint16_t *>(slice.notes)[row * WARP + lane_index()];
    }

    // From the highest bit down, which takes one instruction to find.
    __device__ static void list(uint16_t *places, int first, uint32_t keepers) {
#pragma unroll 1
        for (places += __popc(keepers); keepers;) {
            const int bit = 31 - __clz(keepers);
            *--places = first + bit;
            keepers ^= 1u << bit;
        }
    }

    // Starts a few lanes early, so that the warp stores whole lines.
    __device__ static void write(uint64_t *to, const uint16_t *places, int count, uint64_t first) {
        const int early = reinterpret_cast<uintptr_t>(to) % CACHE_LINE_BYTES / sizeof *to;
#pragma unroll 2
        for (int i = lane_index() - early; i < count; i += WARP)
            if (i >= 0)
                to[i] = first + places[i];
    }
};

template <class T, Rule RULE>
rungs_status select_indices(const Selection<T, RULE> &selection, uint64_t *out, void *scratch,
                            cudaStream_t stream) {
    using P = IndicesPass<T, RULE>;
    Scratch pieces(scratch);
    return pipeline::run<pipeline::FittedShape<P, 16, 12, 2>>(P{selection, out},
                                                              pipeline::Mailboxes(pieces), stream);
}

} // namespace
