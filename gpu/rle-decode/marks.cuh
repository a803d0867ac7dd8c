// Walks the runs for the tuned decoder (expand.cuh), a batch at a time, and marks where they start.
#pragma once

#include "gpu/rle-decode/batches.cuh"

namespace expand {

constexpr int WINDOW_ROWS = 4, WINDOW = WINDOW_ROWS * ROW_BYTES;

__device__ inline uint32_t spread_byte(uint32_t word, int byte) {
    return __byte_perm(word, 0, 0x1111 * byte);
}

// A window's words, and a spare one for each lane.
constexpr int WINDOW_WORDS = WINDOW / 4 + WARP;

// From byte `at` to the end of its word. A mark outside the window goes to a spare word, which
// costs less than a branch around the atomic.
__device__ inline void mark(uint32_t *window, unsigned at, uint32_t change) {
    const unsigned place = min(at & ~3u, WINDOW + 4 * lane_index());
    atomicXor(reinterpret_cast<uint32_t *>(reinterpret_cast<char *>(window) + place),
              __funnelshift_l(0, change, 8 * at));
}

// Places count from the span's start. One far outside the span may be brought nearer.
class Marks {
  public:
    __device__ Marks(const Input &input, uint32_t group, int64_t span_start)
        : input_(input), batches_(input, group) {
        advance(input.digest.groups[group] / 2 - span_start);
    }

    // The byte before the span, four times over. Only the first batch has runs that start there.
    __device__ uint32_t fill_before() const {
        uint32_t fill = 0;
#pragma unroll
        for (int k = 0; k < OWN; k++)
            fill ^= starts_[k] < 0 ? change(k) : 0;
        return warp_reduce<Xor<uint32_t>>(fill);
    }

    // Marks every run that starts in the window, and returns false only if none does.
    __device__ bool lay(uint32_t *window, int window_start) {
        bool any = false;
        for (;; advance(end_)) {
            if (__any_sync(ALL_LANES, starts_[0] < window_start + WINDOW &&
                                          starts_[OWN - 1] >= window_start)) {
                any = true;
#pragma unroll
                for (int k = 0; k < OWN; k++)
                    mark(window, starts_[k] - window_start, change(k));
            }
            if (end_ >= window_start + WINDOW || !batches_.has_more())
                return any;
        }
    }

  private:
    static constexpr uint32_t FAR = 1 << 30; // past the end of any span

    __device__ uint32_t change(int k) const {
        return spread_byte(changes_[k / 4], k % 4);
    }

    __device__ void advance(int64_t batch_start) {
        const Runs runs = batches_.take();
        const auto [low, high] = runs.values;
        // Lane 0 takes the last value of the batch before, which lane 31 has kept.
        const uint32_t earlier = from_lane(lane_index() == WARP - 1 ? last_values_ : high,
                                           (lane_index() + WARP - 1) % WARP);
        changes_[0] = low ^ __funnelshift_l(earlier, low, 8);
        changes_[1] = high ^ __funnelshift_l(low, high, 8);
        last_values_ = high;

        const bool has_long =
            runs.lengths[0] == Digest::TOO_LONG || runs.lengths[1] == Digest::TOO_LONG;
        if (__any_sync(ALL_LANES, has_long))
            place_long_runs(runs, has_long, batch_start);
        else
            place_short_runs(runs.lengths, static_cast<int>(batch_start));
    }

    // A dot product with ones sums a word's first bytes.
    __device__ void place_short_runs(const uint32_t (&words)[2], int batch_start) {
        constexpr uint32_t ONES = 0x01010101;
        const uint32_t own = __dp4a(words[0], ONES, __dp4a(words[1], ONES, 0u));
        const uint32_t end = batch_start + warp_inclusive_scan<Sum<uint32_t>>(own);
        starts_[0] = end - own;
#pragma unroll
        for (int k = 0; k < OWN - 1; k++)
            starts_[k + 1] = __dp4a(words[k / 4], ONES >> (3 - k % 4) * 8,
                                    static_cast<uint32_t>(starts_[k / 4 * 4]));
        end_ = from_lane(end, WARP - 1);
    }

    // A lane that has a long run reads its lengths from the input.
    __device__ void place_long_runs(const Runs &runs, bool has_long, int64_t batch_start) {
        const int count = has_long ? min_u64(input_.runs - runs.first(), OWN) : 0;
        const uint32_t *from = input_.lengths + runs.first();
        uint32_t lengths[OWN];
        uint64_t own = 0;
#pragma unroll
        for (int k = 0; k < OWN; k++) {
            lengths[k] = __byte_perm(has_long ? 0 : runs.lengths[k / 4], 0, 0x4440 + k % 4);
            if (k < count)
                lengths[k] = from[k];
        }
#pragma unroll
        for (uint32_t length : lengths)
            own += length;
        auto near = [](int64_t place) {
            const int high = place >> 32;
            return min(high ? FAR : static_cast<uint32_t>(place), FAR) | high >> 31;
        };
        int64_t start = batch_start + warp_inclusive_scan<Sum<uint64_t>>(own) - own;
#pragma unroll
        for (int k = 0; k < OWN; start += lengths[k++])
            starts_[k] = near(start);
        end_ = from_lane(near(start), WARP - 1);
    }

    const Input &input_;
    Batches batches_;
    int end_, starts_[OWN];
    uint32_t changes_[2], last_values_ = 0;
};

} // namespace expand
