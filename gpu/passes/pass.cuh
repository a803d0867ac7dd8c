// A pass: any job that reads its input once, and whose output for each part depends on the total
// of everything before it. Scan, compaction and run-length coding are passes. A pass says only what
// a warp does with its slice of a tile, parked in shared memory; look_back.cuh and pipeline.cuh are
// two ways to get it that total.
//
//   struct MyPass : Pass<Input, Op> {
//       Total reduce(Slice<Input>);                          // the same result in every lane
//       void finish(Slice<Input>, Total before, Total own);  // writes the slice's output
//   };
#pragma once

#include "gpu/device/vector.cuh"

template <class T>
struct Slice {
    static constexpr int ROW_ITEMS = ROW_BYTES / sizeof(T);

    T *items;       // in shared memory; the last row is padded
    uint64_t first; // the index of items[0] in the input
    int count;
    void *notes;     // Pass::NOTE_BYTES_PER_ROW for each row, kept from reduce until finish
    void *workspace; // Pass::workspace_bytes(), the warp's own during one call

    __device__ int rows() const { return (count + ROW_ITEMS - 1u) / ROW_ITEMS; }
    // Where this lane's vector of a row starts.
    __device__ int place(int row) const { return row * ROW_ITEMS + lane_index() * Vector<T>::SIZE; }
    __device__ Vector<T> vector(int row) const { return load_whole_vector(items + place(row)); }
};

// The defaults, which a pass may hide with its own.
template <class InputType, class OpType>
struct Pass {
    using Input = InputType;
    using Op = OpType;
    using Total = typename Op::type;

    static constexpr bool LOOKS_AHEAD = false; // if so, items[count] is the input's next, if any
    static constexpr int NOTE_BYTES_PER_ROW = 0;
    // For a slice of so many rows, in whole sectors.
    __host__ __device__ static constexpr int workspace_bytes(int) { return 0; }

    const Input *in;
    uint64_t n;

    __device__ static Input padding() { return Input{}; }
    // Called by one thread, with the whole input's total.
    __device__ void conclude(Total) const {}
};

// How a block's tiles lie in shared memory: each warp's workspace, then `stages` tiles.
template <class P>
struct Tiling {
    using Input = typename P::Input;
    static constexpr int AHEAD_BYTES = P::LOOKS_AHEAD ? SECTOR_BYTES : 0;

    int threads;
    int rows; // for each warp

    __host__ __device__ constexpr int warps() const { return threads / WARP; }
    __host__ __device__ int slice_items() const { return rows * Slice<Input>::ROW_ITEMS; }
    __host__ __device__ int tile_items() const { return warps() * slice_items(); }
    // In whole sectors, like everything here, for the sake of start_copy().
    __host__ __device__ constexpr int notes_bytes() const {
        return (rows * P::NOTE_BYTES_PER_ROW + SECTOR_BYTES - 1) & -SECTOR_BYTES;
    }
    __host__ __device__ constexpr int slice_bytes() const {
        return rows * ROW_BYTES + AHEAD_BYTES + notes_bytes();
    }
    constexpr size_t shared_bytes(int stages) const {
        return warps() * (P::workspace_bytes(rows) + stages * slice_bytes());
    }

    // With as many of its rows as let `stages` tiles fit. One row fits on every card.
    Tiling within(size_t bytes, int stages) const {
        Tiling smaller = *this;
        while (smaller.shared_bytes(stages) > bytes && smaller.rows > 1)
            smaller.rows--;
        return smaller;
    }

    __device__ Slice<Input> slice(const P &pass, uint64_t tile, int stage, int warp) const {
        char *workspaces = shared_memory<char>();
        char *own = workspaces + warps() * P::workspace_bytes(rows) +
                    (stage * warps() + warp) * slice_bytes();
        uint64_t first = (tile * warps() + warp) * static_cast<unsigned>(slice_items());
        int count = first < pass.n ? min_u64(pass.n - first, slice_items()) : 0;
        return {reinterpret_cast<Input *>(own), first, count, own + rows * ROW_BYTES + AHEAD_BYTES,
                workspaces + warp * P::workspace_bytes(rows)};
    }
};

// Starts a slice on its way into shared memory, as one batch of copies.
template <class P, class T>
__device__ void start_loading(const P &pass, const Slice<T> &slice) {
    const T *from = pass.in + slice.first;
    const bool whole = is_vector_aligned(pass.in) && slice.count % slice.ROW_ITEMS == 0;
    if (whole) {
#pragma unroll
        for (int row = 0; row < slice.rows(); row++)
            start_copy(slice.items + slice.place(row), from + slice.place(row));
    } else {
#pragma unroll 2
        for (int row = 0; row < slice.rows(); row++)
            store_whole_vector(
                slice.items + slice.place(row),
                load_vector(from + slice.place(row), slice.count - slice.place(row), P::padding()));
    }
    if (P::LOOKS_AHEAD && lane_index() == 0 && slice.first + slice.count < pass.n) {
        if (whole && slice.first + slice.count + Vector<T>::SIZE <= pass.n)
            start_copy(slice.items + slice.count, from + slice.count);
        else
            slice.items[slice.count] = from[slice.count];
    }
    end_batch_of_copies();
}

// The last thread of the last tile has seen everything.
template <class P, class T, class Total>
__device__ void finish_slice(const P &pass, const Slice<T> &slice, Total before, Total own,
                             bool is_last_tile) {
    pass.finish(slice, before, own);
    if (is_last_tile && threadIdx.x == blockDim.x - 1)
        pass.conclude(P::Op::combine(before, own));
}
