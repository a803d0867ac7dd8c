// Reads the runs for the tuned decoder (expand.cuh), a batch at a time and well before their use.
// Each lane has a few neighbouring runs of a batch. Past the last run they are empty.
#pragma once

#include "gpu/rle-decode/digest.cuh"
#include "gpu/rle-decode/words.cuh"

namespace expand {

// Groups are counted in 32 bits. This many runs take more than a terabyte.
constexpr uint64_t MOST_RUNS = uint64_t{1} << 38;
constexpr int AHEAD = 2; // batches asked into the L2 cache

template <class T>
struct Input {
    const T *values;
    const uint32_t *lengths;
    uint64_t runs;
    DigestFor<T> digest;
    uint32_t groups;
};

// Where a lane's runs start, and the batch ends. Places count from the span's start, and one far
// outside the span may be brought nearer.
template <int OWN>
struct Places {
    int starts[OWN], end;

    __device__ void set(const uint32_t (&lengths)[OWN], int64_t batch_start) {
        constexpr uint32_t FAR = 1 << 30; // past the end of any span
        auto near = [=](int64_t place) {
            const int high = place >> 32;
            return min(high ? FAR : static_cast<uint32_t>(place), FAR) | high >> 31;
        };
        uint64_t own = 0;
#pragma unroll
        for (uint32_t length : lengths)
            own += length;
        int64_t start = batch_start + warp_inclusive_scan<Sum<uint64_t>>(own) - own;
#pragma unroll
        for (int k = 0; k < OWN; start += lengths[k++])
            starts[k] = near(start);
        end = from_lane(near(start), WARP - 1);
    }
};

// Lanes pass on their last values. Lane 0 gets that of the batch before, which lane 31 has kept.
template <class Word>
__device__ Word pass_on(Word last, Word &kept) {
    const Word earlier =
        from_lane(lane_index() == WARP - 1 ? kept : last, (lane_index() + WARP - 1) % WARP);
    kept = last;
    return earlier;
}

// A batch of wide values is one group.
template <class T>
class Batches {
  public:
    static constexpr int OWN = GROUP / WARP;
    Places<OWN> places;

    __device__ Batches(const Input<T> &input, uint32_t group)
        : input_(input), group_(group), entry_(input.digest.groups[group]) {
        load();
    }

    __device__ bool has_more() const { return group_ < input_.groups; }
    // The XOR of a run's value and the one before, in every item of a word.
    __device__ Word<T> change(int k) const { return spread<T>(changes_[k], 0); }

    __device__ void advance(int64_t batch_start) {
        uint32_t lengths[OWN], own = 0, bits = 0;
        const Word<T> earlier = pass_on(values_[OWN - 1], last_value_);
#pragma unroll
        for (int k = 0; k < OWN; k++) {
            changes_[k] = values_[k] ^ (k ? values_[k - 1] : earlier);
            own += lengths[k] = lengths_[k];
            bits |= lengths[k];
        }
        group_++;
        load();

        if (__any_sync(ALL_LANES, bits >= SHORT_RUN))
            return places.set(lengths, batch_start);
        int start = static_cast<int>(batch_start) + warp_inclusive_scan<Sum<uint32_t>>(own) - own;
#pragma unroll
        for (int k = 0; k < OWN; start += lengths[k++])
            places.starts[k] = start;
        places.end = from_lane(start, WARP - 1);
    }

  private:
    static constexpr uint32_t SHORT_RUN = 1 << 20; // a batch of these is added up in 32 bits

    __device__ void load() {
        const uint64_t first = uint64_t{group_} * GROUP + OWN * lane_index();
        const T *values = input_.values + first;
        const uint32_t *lengths = input_.lengths + first;
        const bool flagged = entry_ % 2;
        if (group_ + AHEAD + 1 < input_.groups) {
#pragma unroll
            for (int k = 0; k < OWN; k++) {
                values_[k] = values[k];
                lengths_[k] = flagged ? lengths[k] : 1;
            }
            prefetch(values + AHEAD * GROUP);
            if (flagged)
                prefetch(lengths + AHEAD * GROUP);
        } else {
#pragma unroll
            for (int k = 0; k < OWN; k++) {
                values_[k] = first + k < input_.runs ? values[k] : 0;
                lengths_[k] = first + k < input_.runs ? lengths[k] : 0;
            }
        }
        entry_ = input_.digest.groups[group_ + 1];
    }

    const Input<T> &input_;
    uint32_t group_; // the one being loaded
    uint32_t entry_; // the low bits of the digest's, for the group after it
    uint32_t lengths_[OWN];
    Word<T> values_[OWN], changes_[OWN], last_value_ = 0;
};

} // namespace expand
