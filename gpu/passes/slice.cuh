// A warp's slice of a tile, and its way into and out of shared memory. Global memory is moved in
// aligned pieces wherever the arrays start, and nothing outside them is touched.
#pragma once

#include "gpu/device/vector.cuh"

template <class T>
struct Slice {
    static constexpr int ROW_ITEMS = WARP * Vector<T>::SIZE;

    T *items;       // in shared memory; the last row is padded
    uint64_t first; // the index of items[0] in the input
    int count;
    void *notes;     // Pass::NOTE_BYTES_PER_ROW for each row, kept from reduce until finish
    void *workspace; // Pass::workspace_bytes(), the warp's own during one call
    bool is_inner;   // it is whole, and all that is loaded with it lies within the input
    void *companion = nullptr; // its part of the pass's second input; see companion.cuh

    __device__ int rows() const { return (count + ROW_ITEMS - 1u) / ROW_ITEMS; }
    __device__ int bytes() const { return count * sizeof(T); }
    // Where this lane's vector of a row starts.
    __device__ int place(int row) const { return row * ROW_ITEMS + lane_index() * Vector<T>::SIZE; }
    __device__ Vector<T> vector(int row) const { return load_whole_vector(items + place(row)); }
};

// How far into a sector each slice of a pass starts.
template <class P>
__host__ __device__ int skew_of(const P &pass) {
    return P::TAKES_LEAD ? 0 : reinterpret_cast<uintptr_t>(pass.in) % SECTOR_BYTES;
}

// Copies those of the bytes from `begin` to `end` that are in no whole piece, one in a lane. A
// piece has SIZE bytes, at most 16, and one starts at `phase`.
template <int SIZE>
__device__ void copy_ragged_ends(char *to, const char *from, int begin, int end, int phase) {
    const int first_whole = begin + (phase - begin & SIZE - 1),
              after_whole = end - (end - phase & SIZE - 1);
    const bool at_front = lane_index() < 16;
    const int at = at_front ? first_whole - 1 - lane_index() : after_whole + lane_index() - 16;
    if (at >= begin && at < end)
        to[at] = from[at];
}

// Starts to copy the bytes from `begin` to `end`, counted from two aligned addresses.
__device__ inline void start_copying_part(char *to, const char *from, int begin, int end) {
#pragma unroll 1
    for (int at = 16 * lane_index(); at + 16 <= end; at += ROW_BYTES)
        if (at >= begin)
            start_copy(to + at, from + at);
    copy_ragged_ends<16>(to, from, begin, end, 0);
}

// The copies begin at the start of the slice's first sector, and take a sector more if that is
// skewed or the pass looks ahead.
template <class P, class T>
__device__ void start_loading_items(const P &pass, const Slice<T> &slice) {
    const int skew = skew_of(pass), more = P::LOOKS_AHEAD || skew ? SECTOR_BYTES : 0;
    const char *from = reinterpret_cast<const char *>(pass.in + slice.first) - skew;
    char *to = reinterpret_cast<char *>(slice.items);
    const int own = 16 * lane_index();
    if (slice.is_inner) {
#pragma unroll
        for (int at = 0; at < slice.bytes(); at += ROW_BYTES)
            if (sizeof(Vector<T>) % 16 == 0 || at + own < slice.bytes())
                start_copy(to + at + own, from + at + own);
        if (own < more)
            start_copy(to + slice.bytes() + own, from + slice.bytes() + own);
    } else if (slice.count) {
        const int begin = slice.first ? 0 : skew + pass.lead * sizeof(T);
        const int end = min_u64((pass.n - slice.first) * sizeof(T) + skew, slice.bytes() + more);
        start_copying_part(to, from, begin, end);
    }
}

// Four bytes of a slice, from byte `at` and then so many lines further on.
template <class T>
__device__ uint32_t word_at(const Slice<T> &slice, int at, int lines) {
    const uint32_t *word =
        reinterpret_cast<const uint32_t *>(slice.items) + (at >> 2) + lines * WARP;
    return alignof(T) >= 4 || at % 4 == 0 ? word[0] : __funnelshift_r(word[0], word[1], 8 * at);
}

constexpr int LINES_IN_ROW = ROW_BYTES / CACHE_LINE_BYTES;

// Moves a slice that has arrived `skew` bytes late to its place.
template <class T>
__device__ void remove_skew(const Slice<T> &slice, int skew) {
    const int own = 4 * lane_index();
#pragma unroll
    for (int line = 0; line * CACHE_LINE_BYTES < slice.bytes(); line += LINES_IN_ROW) {
        auto exists = [&](int k) { return (line + k) * CACHE_LINE_BYTES + own < slice.bytes(); };
        uint32_t words[LINES_IN_ROW];
#pragma unroll
        for (int k = 0; k < LINES_IN_ROW; k++)
            if (exists(k))
                words[k] = word_at(slice, own + skew, line + k);
        __syncwarp();
#pragma unroll
        for (int k = 0; k < LINES_IN_ROW; k++)
            if (exists(k))
                reinterpret_cast<uint32_t *>(slice.items)[(line + k) * WARP + lane_index()] =
                    words[k];
    }
    __syncwarp();
}

// Waits for the slice, which is older than the latest few batches of copies, and makes it ready.
template <int STILL_IN_FLIGHT, class P, class T>
__device__ void await_slice(const P &pass, const Slice<T> &slice) {
    await_copies<STILL_IN_FLIGHT>();
    if (const int skew = skew_of(pass))
        remove_skew(slice, skew);
    if (slice.is_inner || !P::READS_ITEMS)
        return;
#pragma unroll 1
    for (int i = lane_index(); P::TAKES_LEAD && slice.first == 0 && i < pass.lead; i += WARP)
        slice.items[i] = P::padding();
#pragma unroll 1
    for (int i = slice.count + lane_index(); i < slice.rows() * slice.ROW_ITEMS; i += WARP)
        slice.items[i] = P::padding();
    __syncwarp();
}

// Writes a slice's items out. The first lanes may sit out, so that the warp stores whole lines.
template <class T>
__device__ void store_slice(T *out, const Slice<T> &slice) {
    const int own = 4 * lane_index() - reinterpret_cast<uintptr_t>(out) % CACHE_LINE_BYTES;
    char *to = reinterpret_cast<char *>(out);
    __syncwarp();
#pragma unroll
    for (int line = 0; (line - 1) * CACHE_LINE_BYTES < slice.bytes(); line += LINES_IN_ROW) {
        // The first halves of these tests are known when compiling, for all but the outermost
        // lines.
        auto exists = [&](int k) {
            const int start = (line + k) * CACHE_LINE_BYTES;
            return (start > 0 || own >= 0) &&
                   (start + CACHE_LINE_BYTES <= slice.bytes() || start + own + 4 <= slice.bytes());
        };
        uint32_t words[LINES_IN_ROW];
#pragma unroll
        for (int k = 0; k < LINES_IN_ROW; k++)
            if (exists(k))
                words[k] = word_at(slice, own, line + k);
#pragma unroll
        for (int k = 0; k < LINES_IN_ROW; k++)
            if (exists(k))
                reinterpret_cast<uint32_t *>(to + own)[(line + k) * WARP] = words[k];
    }
    if (alignof(T) < 4)
        copy_ragged_ends<4>(to, reinterpret_cast<const char *>(slice.items), 0, slice.bytes(), own);
}
