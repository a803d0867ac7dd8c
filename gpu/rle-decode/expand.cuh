// The tuned decoder's second kernel. Each warp owns a span of the output, and needs no barrier.
//
// Where a run starts, the warp marks a window in shared memory with the XOR of that run's value and
// the one before, from that item to the end of its word. A running XOR from word to word is then
// the output. Empty runs need no care: their marks land in one place, and cancel.
#pragma once

#include "gpu/rle-decode/marks.cuh"

namespace expand {

constexpr int THREADS = 128;

template <class T>
struct Job {
    Input<T> input;
    T *out;
    DecodeVerdict verdict;
    int span; // a multiple of WINDOW
};

// The last group that starts at or before a position. Each step asks 32 places at once.
template <class T>
__device__ uint32_t find_group(const Input<T> &input, uint64_t position) {
    uint32_t first = 0;
    for (uint32_t count = input.groups; count > 1;) {
        const uint32_t stride = (count + WARP - 1) / WARP, asked = lane_index() * stride;
        const bool not_past = asked < count && input.digest.groups[first + asked] / 2 <= position;
        const uint32_t skipped = (__popc(__ballot_sync(ALL_LANES, not_past)) - 1) * stride;
        first += skipped;
        count = min(stride, count - skipped);
    }
    return first;
}

// Turns a window of marks into output. `fill` is a word full of the item before it, and then of its
// last. As many rows as a word has items share one scan across the lanes.
template <class T>
__device__ void running_xor(Vector<Word<T>> (&rows)[WINDOW_ROWS], Word<T> &fill) {
    using Op = Xor<Word<T>>;
    constexpr int TOGETHER = IN_WORD<T>, LAST = IN_WORD<T> - 1;
#pragma unroll
    for (int first = 0; first < WINDOW_ROWS; first += TOGETHER) {
        Word<T> own = 0;
#pragma unroll
        for (int i = 0; i < TOGETHER; i++)
            own = append_last<T>(own, fold<Op>(rows[first + i]));
        const Word<T> through = warp_inclusive_scan<Op>(own);
        const Word<T> each_row = from_lane(through, WARP - 1);
        Word<T> whole_rows = each_row;
#pragma unroll
        for (int distance = 1; distance < TOGETHER; distance *= 2)
            whole_rows ^= shift_up<T>(whole_rows, distance);
        const Word<T> before = fill ^ whole_rows ^ each_row ^ through ^ own;
        fill ^= spread<T>(whole_rows, LAST);
#pragma unroll
        for (int i = 0; i < TOGETHER; i++) {
            auto &words = rows[first + i].item;
#pragma unroll
            for (int k = 0; k < Vector<Word<T>>::SIZE; k++)
                words[k] ^= k ? spread<T>(words[k - 1], LAST) : spread<T>(before, i);
        }
    }
}

// Writes the part of a vector that lies in [first, end), at either end of the output.
template <class T>
__device__ __noinline__ void store_within(T *span, int at, int first, int end, uint4 bytes) {
    constexpr int SIZE = Vector<T>::SIZE;
    if (at >= first && at + SIZE <= end) {
        *reinterpret_cast<uint4 *>(span + at) = bytes;
    } else if (at + SIZE > first && at < end) {
        T items[SIZE];
        memcpy(items, &bytes, sizeof items);
#pragma unroll
        for (int i = 0; i < SIZE; i++)
            if (at + i >= first && at + i < end)
                span[at + i] = items[i];
    }
}

// Spans are laid out from the start of the cache line that `out` is in, so that stores are aligned.
template <class T>
__global__ __launch_bounds__(THREADS) void kernel(const __grid_constant__ Job<T> job) {
    __shared__ uint4 windows[THREADS / WARP][WINDOW_WORDS<T> / Vector<Word<T>>::SIZE];
    // Through a shuffle, so that the compiler knows it to be the same in every lane.
    const int warp = from_lane(warp_index(), 0);
    uint4 *window = windows[warp];
    const int64_t total = job.verdict.length_to_write();
    // From the end, whose part of the digest is still in the L2 cache.
    const uint64_t block = gridDim.x - 1 - blockIdx.x;
    const int64_t span_start = (block * (THREADS / WARP) + warp) * job.span -
                               reinterpret_cast<uintptr_t>(job.out) % CACHE_LINE_BYTES / sizeof(T);
    const int first = span_start < 0 ? -span_start : 0;
    if (span_start + first >= total)
        return;
    const int end = min_u64(total - span_start, job.span);

    Marks<T> marks(job.input, find_group(job.input, span_start + first), span_start);
    for (int row = 0; row < WINDOW_ROWS; row++)
        window[row * WARP + lane_index()] = {};

    Word<T> fill = marks.fill_before();
    for (int window_start = 0; window_start < end; window_start += WINDOW<T>) {
        __syncwarp();
        const bool marked = marks.lay(reinterpret_cast<T *>(window), window_start);
        __syncwarp();
        Vector<Word<T>> words[WINDOW_ROWS];
        uint4 rows[WINDOW_ROWS];
        if (marked) {
#pragma unroll
            for (int i = 0; i < WINDOW_ROWS; i++) {
                words[i] = load_whole_vector(
                    reinterpret_cast<Word<T> *>(window + i * WARP + lane_index()));
                window[i * WARP + lane_index()] = {};
            }
            running_xor<T>(words, fill);
        } else {
#pragma unroll
            for (auto &row : words)
#pragma unroll
                for (Word<T> &word : row.item)
                    word = fill;
        }
        memcpy(rows, words, sizeof rows);

        constexpr int ROW = Slice<T>::ROW_ITEMS;
        T *span = job.out + span_start;
        const int at = window_start + Vector<T>::SIZE * lane_index();
        if (window_start >= first && window_start + WINDOW<T> <= end) {
#pragma unroll
            for (int i = 0; i < WINDOW_ROWS; i++)
                __stcs(reinterpret_cast<uint4 *>(span + at + i * ROW), rows[i]);
        } else {
#pragma unroll
            for (int i = 0; i < WINDOW_ROWS; i++)
                store_within(span, at + i * ROW, first, end, rows[i]);
        }
    }
}

} // namespace expand
