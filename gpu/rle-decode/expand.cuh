// The tuned decoder's second kernel. Each warp owns a span of the output, and needs no barrier.
//
// Where a run starts, the warp marks a window in shared memory with the XOR of that run's value and
// the one before, from that byte to the end of its word. A running XOR from word to word is then
// the output. Empty runs need no care: their marks land in one place, and cancel.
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

__device__ inline uint32_t spread_byte(uint32_t word, int byte) {
    return __byte_perm(word, 0, 0x1111 * byte);
}

// Walks the groups, and holds the marks of the present one. Places count from the span's start.
class Marks {
  public:
    // Only the first group can begin before the span. Trimming its runs lets the rest use 32 bits.
    __device__ Marks(const Job &job, uint64_t group, int64_t group_start)
        : job_(job), next_group_(group), next_(job, group),
          end_(group_start > 0 ? group_start : 0) {
        const uint64_t own = wide_sum(next_.lengths);
        int64_t start = group_start + warp_inclusive_scan<Sum<uint64_t>>(own) - own;
#pragma unroll
        for (uint32_t &length : next_.lengths.item) {
            const int64_t end = start + length;
            length = start >= 0 ? length : end > 0 ? end : 0;
            start = end;
        }
        advance();
    }

    // Marks every run that starts in the window, and returns whether any does.
    __device__ bool lay(uint32_t *window, int window_start) {
        bool any = false;
        for (;; advance()) {
#pragma unroll
            for (int k = 0; k < 4; k++)
                if (unsigned at = starts_[k] - window_start; at < WINDOW) {
                    atomicXor(window + at / 4, marks_[k]);
                    any = true;
                }
            if (end_ >= window_start + WINDOW || next_group_ * GROUP >= job_.runs)
                return __any_sync(ALL_LANES, any);
        }
    }

  private:
    // The group after next starts loading now, a whole group's work before it is needed.
    __device__ void advance() {
        Runs runs = next_;
        next_ = Runs(job_, ++next_group_);

        // Lane 0 takes the last value of the group before, which lane 31 has kept.
        const uint32_t earlier = from_lane(lane_index() == WARP - 1 ? values_ : runs.values,
                                           (lane_index() + WARP - 1) % WARP);
        const uint32_t changes = runs.values ^ __funnelshift_l(earlier, runs.values, 8);
        values_ = runs.values;

#pragma unroll
        for (uint32_t &length : runs.lengths.item)
            length = min(length, job_.span);
        const int own = fold<Sum<uint32_t>>(runs.lengths);
        int start = end_ + warp_inclusive_scan<Sum<int>>(own) - own;
#pragma unroll
        for (int k = 0; k < 4; start += runs.lengths.item[k++]) {
            starts_[k] = start;
            marks_[k] = spread_byte(changes, k) << (start & 3) * 8;
        }
        end_ = from_lane(start, WARP - 1);
    }

    const Job &job_;
    uint64_t next_group_;
    Runs next_;
    int end_, starts_[4];
    uint32_t marks_[4], values_ = 0;
};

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
#pragma unroll
    for (int i = 0; i < 16; i++)
        if (at + i >= first && at + i < end)
            span[at + i] = words[i / 4] >> i % 4 * 8;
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
                *reinterpret_cast<uint4 *>(span + at + i * ROW_BYTES) = rows[i];
        } else {
#pragma unroll
            for (int i = 0; i < WINDOW_ROWS; i++)
                store_within(span, at + i * ROW_BYTES, first, end, rows[i]);
        }
    }
}

} // namespace expand
