// The tuned decoder's second kernel. Each warp owns a span of the output, and needs no barrier.
//
// Where a run starts, the warp marks a window in shared memory with the XOR of that run's value and
// the one before. A running XOR along the window is then the output, 16 bytes at a time. Empty
// runs need no care: their marks land on one byte, and cancel.
#pragma once

#include "gpu/rle-decode/lengths_pass.cuh"

namespace expand {

constexpr int GROUP = Slice<uint32_t>::ROW_ITEMS; // runs taken at a time, four for each lane
constexpr int WINDOW_ROWS = 4, WINDOW = WINDOW_ROWS * ROW_BYTES;
constexpr int THREADS = 128;

struct Job {
    const uint8_t *values;
    const uint32_t *lengths;
    uint64_t runs;
    const uint64_t *group_starts; // in the output
    uint8_t *out;
    DecodeVerdict verdict;
    int span; // a multiple of WINDOW
};

// The last group that starts at or before a position. Each step asks 32 places at once.
__device__ inline uint64_t find_group(const uint64_t *starts, uint64_t count, uint64_t position) {
    uint64_t first = 0;
    while (count > 1) {
        uint64_t stride = (count + WARP - 1) / WARP, asked = lane_index() * stride;
        bool not_past = asked < count && starts[first + asked] <= position;
        uint64_t skipped = (__popc(__ballot_sync(ALL_LANES, not_past)) - 1) * stride;
        first += skipped;
        count = min_u64(stride, count - skipped);
    }
    return first;
}

// A lane's four runs, as loaded.
struct Runs {
    Vector<uint32_t> lengths;
    uint32_t values;

    __device__ Runs(const Job &job, uint64_t group) : values(0) {
        const uint64_t first = min_u64(job.runs, group * GROUP + 4 * lane_index());
        const int count = min_u64(job.runs - first, 4);
        lengths = load_vector(job.lengths + first, count, 0u);
        if (count == 4 && reinterpret_cast<uintptr_t>(job.values) % 4 == 0)
            values = *reinterpret_cast<const uint32_t *>(job.values + first);
        else
            for (int k = 0; k < count; k++)
                values |= uint32_t{job.values[first + k]} << 8 * k;
    }
};

// Walks the groups, and holds the marks of the present one. Places count from the span's start.
class Marks {
  public:
    __device__ Marks(const Job &job, uint64_t group, int64_t group_start)
        : job_(job), next_group_(group), next_(job, group), end_(group_start) {
        advance();
    }

    // Marks every run that starts in the window, and returns whether any does.
    __device__ bool lay(uint32_t *window, int window_start) {
        bool any = false;
        for (;; advance()) {
#pragma unroll
            for (int k = 0; k < 4; k++) {
                unsigned at = starts_[k] - window_start;
                if (at < WINDOW) {
                    atomicXor(window + at / 4, (changes_ >> 8 * k & 0xff) << at % 4 * 8);
                    any = true;
                }
            }
            if (end_ >= window_start + WINDOW || next_group_ * GROUP >= job_.runs)
                return __any_sync(ALL_LANES, any);
        }
    }

  private:
    // The group after next starts loading now, a whole group's work before it is needed.
    __device__ void advance() {
        const Runs runs = next_;
        next_ = Runs(job_, ++next_group_);

        const uint64_t own = wide_sum(runs.lengths);
        const int64_t own_end = end_ + warp_inclusive_scan<Sum<uint64_t>>(own);
        int64_t start = own_end - own;
#pragma unroll
        for (int k = 0; k < 4; start += runs.lengths.item[k++])
            starts_[k] = start < 0 ? 0 : start < job_.span ? start : job_.span;
        end_ = from_lane(own_end, WARP - 1);

        // Lane 0 takes the last value of the group before, which lane 31 has kept.
        const uint32_t earlier = from_lane(lane_index() == WARP - 1 ? values_ : runs.values,
                                           (lane_index() + WARP - 1) % WARP);
        changes_ = runs.values ^ __funnelshift_l(earlier, runs.values, 8);
        values_ = runs.values;
    }

    const Job &job_;
    uint64_t next_group_;
    Runs next_;
    int64_t end_;
    int starts_[4];
    uint32_t changes_, values_ = 0;
};

__device__ inline uint32_t spread_last_byte(uint32_t word) {
    return __byte_perm(word, 0, 0x3333);
}

// Turns a row of marks into output. `fill` is the byte before the row, four times over, and
// becomes the row's last.
__device__ inline uint4 running_xor(uint4 marks, uint32_t &fill) {
    uint32_t words[4] = {marks.x, marks.y, marks.z, marks.w}, own = 0;
#pragma unroll
    for (uint32_t &word : words) {
        word ^= word << 8;
        word ^= (word << 16) ^ own;
        own = spread_last_byte(word);
    }
    uint32_t through = warp_inclusive_scan<Xor<uint32_t>>(own), before = fill ^ through ^ own;
    fill ^= from_lane(through, WARP - 1);
    return {words[0] ^ before, words[1] ^ before, words[2] ^ before, words[3] ^ before};
}

// Writes the part of 16 bytes, at an aligned place, that lies in [first, end).
__device__ inline void store_within(uint8_t *span, int at, int first, int end, uint4 bytes) {
    if (at >= first && at + 16 <= end) {
        *reinterpret_cast<uint4 *>(span + at) = bytes;
        return;
    }
#pragma unroll 1
    for (int i = max(at, first); i < min(at + 16, end); i++) {
        int word = (i - at) / 4;
        span[i] = (word == 0   ? bytes.x
                   : word == 1 ? bytes.y
                   : word == 2 ? bytes.z
                               : bytes.w) >>
                  i % 4 * 8;
    }
}

// Spans are laid out from the aligned address just below `out`, so that every store is aligned.
__global__ __launch_bounds__(THREADS) void kernel(const __grid_constant__ Job job) {
    __shared__ uint4 windows[THREADS / WARP][WINDOW / 16];
    uint4 *window = windows[warp_index()];
    const int64_t total = job.verdict.bytes_to_write();
    const int64_t span_start =
        thread_index() / WARP * job.span - reinterpret_cast<uintptr_t>(job.out) % 16;
    const int first = span_start < 0 ? -span_start : 0;
    if (span_start + first >= total)
        return;
    const int end = min_u64(total - span_start, job.span);

    const uint64_t group =
        find_group(job.group_starts, ceil_div(job.runs, GROUP), span_start + first);
    Marks marks(job, group, job.group_starts[group] - span_start);
    for (int row = 0; row < WINDOW_ROWS; row++)
        window[row * WARP + lane_index()] = {};

    uint32_t fill = 0;
    for (int window_start = 0; window_start < end; window_start += WINDOW) {
        __syncwarp();
        const bool marked = marks.lay(reinterpret_cast<uint32_t *>(window), window_start);
        __syncwarp();
#pragma unroll
        for (int row = 0; row < WINDOW_ROWS; row++) {
            const int own = row * WARP + lane_index();
            uint4 bytes = {fill, fill, fill, fill};
            if (marked) {
                bytes = running_xor(window[own], fill);
                window[own] = {};
            }
            store_within(job.out + span_start, window_start + 16 * own, first, end, bytes);
        }
    }
}

} // namespace expand
