// A pass: any job that reads its input once, and whose output for each part depends on the total
// of everything before it. Scan, selection and run-length coding are passes. A pass says only what
// a warp does with its slice of a tile, parked in shared memory; look_back.cuh and pipeline.cuh are
// two ways to get it that total.
//
//   struct MyPass : Pass<Input, Op> {
//       Total reduce(Slice<Input>);                          // the same result in every lane
//       void finish(Slice<Input>, Total before, Total own);  // writes the slice's output
//   };
#pragma once

#include "gpu/passes/companion.cuh"
#include "gpu/passes/slice.cuh"

// The defaults, which a pass may hide with its own.
template <class InputType, class OpType>
struct Pass {
    using Input = InputType;
    using Op = OpType;
    using Total = typename Op::type;

    // If so, `in` moves back to the start of its cache line, and the `lead` items gained are
    // padding. Otherwise a misaligned slice has to be moved in shared memory.
    static constexpr bool TAKES_LEAD = false;
    // If so, items[count] is the input's next, if any. Such a pass must take a lead.
    static constexpr bool LOOKS_AHEAD = false;
    // If not 0, the pass has a second input, `companion`, with so many bits for each item.
    static constexpr int COMPANION_BITS = 0;
    // If not, `in` is null, and a slice has only its part of the companion.
    static constexpr bool READS_ITEMS = true;
    static constexpr int NOTE_BYTES_PER_ROW = 0;
    // Up to this much input, one SM is done before the blocks of a grid could have met.
    static constexpr size_t SINGLE_TILE_BYTES = 48 << 10;
    // For a slice of so many rows, in whole sectors.
    __host__ __device__ static constexpr int workspace_bytes(int) { return 0; }

    const Input *in;
    uint64_t n;
    int lead = 0;

    __device__ static Input padding() { return Input{}; }
    // Called by one thread, with the whole input's total.
    __device__ void conclude(Total) const {}
};

// Gives a pass its lead if it takes one, and returns whether its slices are skewed.
template <class P>
bool line_up(P &pass) {
    static_assert(P::TAKES_LEAD || !P::LOOKS_AHEAD);
    if (P::TAKES_LEAD && pass.n > 0) {
        pass.lead = reinterpret_cast<uintptr_t>(pass.in) % CACHE_LINE_BYTES / sizeof *pass.in;
        pass.in -= pass.lead;
        pass.n += pass.lead;
    }
    return skew_of(pass) != 0;
}

// Starts a slice on its way into shared memory, as one batch of copies.
template <class P, class T>
__device__ void start_loading(const P &pass, const Slice<T> &slice) {
    if constexpr (P::READS_ITEMS)
        start_loading_items(pass, slice);
    if constexpr (P::COMPANION_BITS > 0)
        start_loading_companion(pass, slice);
    end_batch_of_copies();
}

// What a kernel of one tile needs beside it, for the warps' totals.
constexpr int SHARED_BYTES_BESIDE_TILE = 1024;

// How a block's tiles lie in shared memory: each warp's workspace, then `stages` tiles.
template <class P>
struct Tiling {
    using Input = typename P::Input;

    int threads;
    int rows;                     // for each warp
    bool skewed = !P::TAKES_LEAD; // whether there is room for slices that are

    __host__ __device__ constexpr int warps() const { return threads / WARP; }
    __host__ __device__ constexpr int slice_items() const { return rows * Slice<Input>::ROW_ITEMS; }
    __host__ __device__ int tile_items() const { return warps() * slice_items(); }
    // In whole sectors, like everything here, for the sake of start_copy().
    __host__ __device__ constexpr int notes_bytes() const {
        return (rows * P::NOTE_BYTES_PER_ROW + SECTOR_BYTES - 1) & -SECTOR_BYTES;
    }
    __host__ __device__ constexpr bool loads_a_sector_more() const {
        return P::TAKES_LEAD ? P::LOOKS_AHEAD : skewed;
    }
    __host__ __device__ constexpr int items_bytes() const {
        const int whole_rows = P::READS_ITEMS ? rows * WARP * sizeof(Vector<Input>) : 0;
        return whole_rows + (loads_a_sector_more() ? SECTOR_BYTES : 0);
    }
    __host__ __device__ constexpr int loaded_bytes() const {
        return items_bytes() + companion_bytes<P>(slice_items());
    }
    __host__ __device__ constexpr int slice_bytes() const { return loaded_bytes() + notes_bytes(); }
    constexpr size_t shared_bytes(int stages) const {
        return warps() * (P::workspace_bytes(rows) + stages * slice_bytes());
    }

    // With as many of its rows as let `stages` tiles fit. It keeps one row at the least.
    constexpr Tiling within(size_t bytes, int stages) const {
        Tiling smaller = *this;
        while (smaller.shared_bytes(stages) > bytes && smaller.rows > 1)
            smaller.rows--;
        return smaller;
    }

    // An inner slice is not the first, unless that starts a sector, and has `reach` items after it.
    __host__ __device__ bool first_is_inner(const P &pass) const {
        return P::TAKES_LEAD ? !pass.lead : !skewed;
    }
    __host__ __device__ int reach() const { return loads_a_sector_more() ? SECTOR_BYTES : 0; }

    __device__ Slice<Input> inner_slice(uint64_t tile, int stage, int warp) const {
        char *workspaces = shared_memory<char>();
        char *own = workspaces + warps() * P::workspace_bytes(rows) +
                    (stage * warps() + warp) * slice_bytes();
        return {reinterpret_cast<Input *>(own),
                (tile * warps() + warp) * static_cast<unsigned>(slice_items()),
                slice_items(),
                own + loaded_bytes(),
                workspaces + warp * P::workspace_bytes(rows),
                true,
                own + items_bytes()};
    }

    __device__ Slice<Input> slice(const P &pass, uint64_t tile, int stage, int warp) const {
        Slice<Input> slice = inner_slice(tile, stage, warp);
        slice.is_inner = (slice.first > 0 || first_is_inner(pass)) &&
                         slice.first + slice.count + reach() <= pass.n;
        slice.count = slice.first < pass.n ? min_u64(pass.n - slice.first, slice.count) : 0;
        return slice;
    }
};

// The last thread of the last tile has seen everything.
template <class P, class T, class Total>
__device__ void finish_slice(const P &pass, const Slice<T> &slice, Total before, Total own,
                             bool is_last_tile) {
    pass.finish(slice, before, own);
    if (is_last_tile && threadIdx.x == blockDim.x - 1)
        pass.conclude(P::Op::combine(before, own));
}
