// Walks the runs for the tuned decoder (expand.cuh), a batch at a time, and marks where they start.
#pragma once

#include "gpu/rle-decode/digest.cuh"

namespace expand {

constexpr int OWN = 8, BATCH = WARP * OWN; // runs, for a lane and for the warp
constexpr int WINDOW_ROWS = 4, WINDOW = WINDOW_ROWS * ROW_BYTES;

struct Job {
    const uint8_t *values;
    const uint32_t *lengths;
    uint64_t runs;
    Digest digest;
    uint8_t *out;
    DecodeVerdict verdict;
    int span; // a multiple of WINDOW

    __device__ int skew_of_values() const { return reinterpret_cast<uintptr_t>(values) % 4; }
};

// A lane's runs, as loaded. Past the last run they are empty.
struct Runs {
    static constexpr int AHEAD = 2; // batches

    uint32_t low_halves = 0, high_halves = 0; // of the lengths
    uint32_t around_values[3] = {};           // aligned words

    // Of the batch that starts with run `batch`.
    __device__ Runs(const Job &job, uint64_t batch, bool has_highs) {
        const int skew = job.skew_of_values(), own = OWN * lane_index();
        const uint32_t *lows = job.digest.low_halves + batch / OWN + lane_index();
        const uint32_t *highs = job.digest.high_halves + batch / OWN + lane_index();
        const uint8_t *from = job.values + batch - skew + own;
        if ((batch > 0 || skew == 0) && batch + (AHEAD + 1) * BATCH <= job.runs) {
            low_halves = *lows;
            high_halves = has_highs ? *highs : 0;
#pragma unroll
            for (int i = 0; i < 3; i++)
                around_values[i] = reinterpret_cast<const uint32_t *>(from)[i];
            prefetch(lows + AHEAD * WARP);
            prefetch(from + AHEAD * BATCH);
            return;
        }
        if (batch + own >= job.runs)
            return;
        low_halves = *lows;
        high_halves = has_highs ? *highs : 0;
        const int end = skew + min_u64(job.runs - batch - own, OWN);
#pragma unroll
        for (int at = 0; at < OWN + 3; at++)
            if (at >= skew && at < end)
                around_values[at / 4] |= uint32_t{from[at]} << at % 4 * 8;
    }
};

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
    __device__ Marks(const Job &job, uint64_t group, int64_t span_start)
        : job_(job), next_first_(group * Digest::GROUP), next_(job, next_first_, own_group(0) % 2),
          group_after_next_(own_group(1)) {
        advance(job.digest.groups[group] / 2 - span_start);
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
            if (end_ >= window_start + WINDOW || next_first_ >= job_.runs)
                return any;
        }
    }

  private:
    static constexpr uint32_t FAR = 1 << 30; // past the end of any span

    // The low bits of the digest's entry for this lane's runs, so many batches after the next.
    __device__ uint32_t own_group(int batches) const {
        return job_.digest.groups[next_first_ / Digest::GROUP +
                                  (batches * BATCH + OWN * lane_index()) / Digest::GROUP];
    }
    __device__ uint32_t change(int k) const {
        return spread_byte(changes_[k / 4], k % 4);
    }

    // The batch after next starts loading now, a whole batch's work before it is needed.
    __device__ void advance(int64_t batch_start) {
        const Runs runs = next_;
        const uint64_t first = next_first_ + OWN * lane_index();
        next_first_ += BATCH;
        next_ = Runs(job_, next_first_, group_after_next_ % 2);
        group_after_next_ = own_group(1);

        const uint32_t *around = runs.around_values;
        const uint32_t low = __funnelshift_r(around[0], around[1], 8 * job_.skew_of_values());
        const uint32_t high = __funnelshift_r(around[1], around[2], 8 * job_.skew_of_values());
        // Lane 0 takes the last value of the batch before, which lane 31 has kept.
        const uint32_t earlier = from_lane(lane_index() == WARP - 1 ? last_values_ : high,
                                           (lane_index() + WARP - 1) % WARP);
        changes_[0] = low ^ __funnelshift_l(earlier, low, 8);
        changes_[1] = high ^ __funnelshift_l(low, high, 8);
        last_values_ = high;

        const uint32_t words[2] = {Digest::lows_of(runs.low_halves, runs.high_halves),
                                   Digest::highs_of(runs.low_halves, runs.high_halves)};
        if (__any_sync(ALL_LANES, words[0] == Digest::TOO_LONG || words[1] == Digest::TOO_LONG))
            place_long_runs(words, first, batch_start);
        else
            place_short_runs(words, static_cast<int>(batch_start));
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

    __device__ void place_long_runs(const uint32_t (&words)[2], uint64_t first,
                                    int64_t batch_start) {
        const bool reads = words[0] == Digest::TOO_LONG || words[1] == Digest::TOO_LONG;
        const int count = reads ? min_u64(job_.runs - first, OWN) : 0;
        const uint32_t *from = job_.lengths + first;
        uint32_t lengths[OWN];
        uint64_t own = 0;
#pragma unroll
        for (int k = 0; k < OWN; k++) {
            lengths[k] = __byte_perm(reads ? 0 : words[k / 4], 0, 0x4440 + k % 4);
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

    const Job &job_;
    uint64_t next_first_;
    Runs next_;
    uint32_t group_after_next_;
    int end_, starts_[OWN];
    uint32_t changes_[2], last_values_ = 0;
};

} // namespace expand
