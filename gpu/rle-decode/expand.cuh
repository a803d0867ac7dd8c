// The tuned decoder's second kernel. Each warp owns a span of the output, and needs no barrier.
//
// Where a run starts, the warp marks a window in shared memory with the XOR of that run's value and
// the one before, from that byte to the end of its word. A running XOR from word to word is then
// the output. Empty runs need no care: their marks land in one place, and cancel.
#pragma once

#include "gpu/rle-decode/marks.cuh"

namespace expand {

constexpr int THREADS = 128;

struct Job {
    Input input;
    uint8_t *out;
    DecodeVerdict verdict;
    int span; // a multiple of WINDOW
};

// The last group that starts at or before a position. Each step asks 32 places at once.
__device__ inline uint32_t find_group(const Input &input, uint64_t position) {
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

// Turns a window of marks into output. `fill` is the byte before it, four times over, and becomes
// its last. The four rows share one scan across the lanes, in a byte each.
__device__ inline void running_xor(uint4 (&rows)[WINDOW_ROWS], uint32_t &fill) {
    uint32_t own = 0;
#pragma unroll
    for (const uint4 &row : rows)
        own = __byte_perm(own, row.x ^ row.y ^ row.z ^ row.w, 0x7321);
    const uint32_t through = warp_inclusive_scan<Xor<uint32_t>>(own);
    uint32_t whole_rows = from_lane(through, WARP - 1);
    whole_rows ^= whole_rows << 8;
    whole_rows ^= whole_rows << 16;
    const uint32_t before = fill ^ whole_rows << 8 ^ through ^ own;
    fill ^= spread_byte(whole_rows, 3);
#pragma unroll
    for (int i = 0; i < WINDOW_ROWS; i++) {
        rows[i].x ^= spread_byte(before, i);
        rows[i].y ^= spread_byte(rows[i].x, 3);
        rows[i].z ^= spread_byte(rows[i].y, 3);
        rows[i].w ^= spread_byte(rows[i].z, 3);
    }
}

// Writes the part of 16 bytes that lies in [first, end), at either end of the output.
__device__ __noinline__ inline void store_within(uint8_t *span, int at, int first, int end,
                                                 uint4 bytes) {
    const uint32_t words[4] = {bytes.x, bytes.y, bytes.z, bytes.w};
    if (at >= first && at + 16 <= end) {
        *reinterpret_cast<uint4 *>(span + at) = bytes;
    } else if (at + 16 > first && at < end) {
#pragma unroll
        for (int i = 0; i < 16; i++)
            if (at + i >= first && at + i < end)
                span[at + i] = words[i / 4] >> i % 4 * 8;
    }
}

// Spans are laid out from the start of the cache line that `out` is in, so that stores are aligned.
__global__ __launch_bounds__(THREADS) void kernel(const __grid_constant__ Job job) {
    __shared__ uint4 windows[THREADS / WARP][WINDOW_WORDS / 4];
    // Through a shuffle, so that the compiler knows it to be the same in every lane.
    const int warp = from_lane(warp_index(), 0);
    uint4 *window = windows[warp];
    const int64_t total = job.verdict.bytes_to_write();
    // From the end, whose part of the digest is still in the L2 cache.
    const uint64_t block = gridDim.x - 1 - blockIdx.x;
    const int64_t span_start = (block * (THREADS / WARP) + warp) * job.span -
                               reinterpret_cast<uintptr_t>(job.out) % CACHE_LINE_BYTES;
    const int first = span_start < 0 ? -span_start : 0;
    if (span_start + first >= total)
        return;
    const int end = min_u64(total - span_start, job.span);

    Marks marks(job.input, find_group(job.input, span_start + first), span_start);
    for (int row = 0; row < WINDOW_ROWS; row++)
        window[row * WARP + lane_index()] = {};

    uint32_t fill = marks.fill_before();
    for (int window_start = 0; window_start < end; window_start += WINDOW) {
        __syncwarp();
        const bool marked = marks.lay(reinterpret_cast<uint32_t *>(window), window_start);
        __syncwarp();
        uint4 rows[WINDOW_ROWS];
        if (marked) {
#pragma unroll
            for (int i = 0; i < WINDOW_ROWS; i++) {
                rows[i] = window[i * WARP + lane_index()];
                window[i * WARP + lane_index()] = {};
            }
            running_xor(rows, fill);
        } else {
#pragma unroll
            for (uint4 &row : rows)
                row = {fill, fill, fill, fill};
        }

        uint8_t *span = job.out + span_start;
        const int at = window_start + 16 * lane_index();
        if (window_start >= first && window_start + WINDOW <= end) {
#pragma unroll
            for (int i = 0; i < WINDOW_ROWS; i++)
                __stcs(reinterpret_cast<uint4 *>(span + at + i * ROW_BYTES), rows[i]);
        } else {
#pragma unroll
            for (int i = 0; i < WINDOW_ROWS; i++)
                store_within(span, at + i * ROW_BYTES, first, end, rows[i]);
        }
    }
}

} // namespace expand
