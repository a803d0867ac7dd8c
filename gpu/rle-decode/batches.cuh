// Reads the runs for the tuned decoder (expand.cuh), a batch at a time and well before their use.
#pragma once

#include "gpu/rle-decode/digest.cuh"

namespace expand {

constexpr int OWN = 8, BATCH = WARP * OWN; // runs, for a lane and for the warp

// Groups are counted in 32 bits. This many runs take more than a terabyte.
constexpr uint64_t MOST_RUNS = uint64_t{1} << 38;

struct Input {
    const uint8_t *values;
    const uint32_t *lengths;
    uint64_t runs;
    Digest digest;
    uint32_t groups;
};

// A lane's runs, in a byte each. Past the last run they are empty.
struct Runs {
    uint32_t values[2], lengths[2]; // a word of lengths may be Digest::TOO_LONG
    uint32_t group;                 // the batch's first

    __device__ uint64_t first() const {
        return uint64_t{group} * Digest::GROUP + OWN * lane_index();
    }
};

class Batches {
  public:
    __device__ Batches(const Input &input, uint32_t group)
        : input_(input), group_(group), entry_(own_entry(group)) {
        load();
    }

    __device__ bool has_more() const { return group_ < input_.groups; }

    // Unpacks before it loads again, so that no register has to wait to be copied.
    __device__ Runs take() {
        const Runs runs = {{__funnelshift_r(around_values_[0], around_values_[1], 8 * skew()),
                            __funnelshift_r(around_values_[1], around_values_[2], 8 * skew())},
                           {Digest::lows_of(lows_, highs_), Digest::highs_of(lows_, highs_)},
                           group_};
        group_ += GROUPS;
        load();
        return runs;
    }

  private:
    static constexpr int GROUPS = BATCH / Digest::GROUP; // in a batch
    static constexpr int AHEAD = 2;                      // batches asked into the L2 cache

    __device__ int skew() const { return reinterpret_cast<uintptr_t>(input_.values) % 4; }

    // The low bits of the digest's entry for this lane's runs.
    __device__ uint32_t own_entry(uint32_t group) const {
        return input_.digest.groups[group + OWN * lane_index() / Digest::GROUP];
    }

    __device__ void load() {
        const uint64_t first = uint64_t{group_} * Digest::GROUP + OWN * lane_index();
        const uint64_t word = uint64_t{group_} * (Digest::GROUP / OWN) + lane_index();
        const uint32_t *lows = input_.digest.low_halves + word,
                       *highs = input_.digest.high_halves + word;
        const uint8_t *from = input_.values - skew() + first;
        const bool has_highs = entry_ % 2;
        if ((group_ > 0 || skew() == 0) && group_ + (AHEAD + 1) * GROUPS < input_.groups) {
            lows_ = *lows;
            highs_ = has_highs ? *highs : 0;
#pragma unroll
            for (int i = 0; i < 3; i++)
                around_values_[i] = reinterpret_cast<const uint32_t *>(from)[i];
            prefetch(lows + AHEAD * WARP);
            prefetch(from + AHEAD * BATCH);
        } else {
            // Near an end, the values are read a byte at a time.
            const int count = first < input_.runs ? min_u64(input_.runs - first, OWN) : 0;
            lows_ = count ? *lows : 0;
            highs_ = count && has_highs ? *highs : 0;
            around_values_[0] = around_values_[1] = around_values_[2] = 0;
#pragma unroll
            for (int at = 0; at < OWN + 3; at++)
                if (at >= skew() && at < skew() + count)
                    around_values_[at / 4] |= uint32_t{from[at]} << at % 4 * 8;
        }
        entry_ = own_entry(group_ + GROUPS);
    }

    const Input &input_;
    uint32_t group_; // where the batch being loaded starts
    uint32_t entry_; // for the batch after it
    uint32_t lows_, highs_, around_values_[3];
};

} // namespace expand
