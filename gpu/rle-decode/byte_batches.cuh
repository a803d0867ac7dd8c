// Batches (batches.cuh) of bytes, whose values and lengths are both handled four to a register.
#pragma once

#include "gpu/rle-decode/batches.cuh"

namespace expand {

template <>
class Batches<uint8_t> {
  public:
    static constexpr int OWN = 8;
    Places<OWN> places;

    __device__ Batches(const Input<uint8_t> &input, uint32_t group)
        : input_(input), group_(group), entry_(own_entry(group)) {
        load();
    }

    __device__ bool has_more() const { return group_ < input_.groups; }
    __device__ uint32_t change(int k) const { return spread<uint8_t>(changes_[k / 4], k % 4); }

    // Unpacks before it loads again, so that no register has to wait to be copied.
    __device__ void advance(int64_t batch_start) {
        const uint32_t low = __funnelshift_r(around_values_[0], around_values_[1], 8 * skew());
        const uint32_t high = __funnelshift_r(around_values_[1], around_values_[2], 8 * skew());
        const uint32_t lengths[2] = {PackedDigest::lows_of(lows_, highs_),
                                     PackedDigest::highs_of(lows_, highs_)};
        group_ += GROUPS;
        load();

        changes_[0] = low ^ __funnelshift_l(pass_on(high, last_values_), low, 8);
        changes_[1] = high ^ __funnelshift_l(low, high, 8);
        const bool has_long =
            lengths[0] == PackedDigest::TOO_LONG || lengths[1] == PackedDigest::TOO_LONG;
        if (__any_sync(ALL_LANES, has_long))
            place_long_runs(lengths, has_long, batch_start);
        else
            place_short_runs(lengths, static_cast<int>(batch_start));
    }

  private:
    static constexpr int BATCH = WARP * OWN, GROUPS = BATCH / GROUP;

    __device__ int skew() const { return reinterpret_cast<uintptr_t>(input_.values) % 4; }

    // The low bits of the digest's entry for this lane's runs.
    __device__ uint32_t own_entry(uint32_t group) const {
        return input_.digest.groups[group + OWN * lane_index() / GROUP];
    }

    __device__ void load() {
        const uint64_t first = uint64_t{group_} * GROUP + OWN * lane_index();
        const uint64_t word = uint64_t{group_} * (GROUP / OWN) + lane_index();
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

    // A dot product with ones sums a word's first bytes.
    __device__ void place_short_runs(const uint32_t (&words)[2], int batch_start) {
        constexpr uint32_t ONES = 0x01010101;
        const uint32_t own = __dp4a(words[0], ONES, __dp4a(words[1], ONES, 0u));
        const uint32_t end = batch_start + warp_inclusive_scan<Sum<uint32_t>>(own);
        places.starts[0] = end - own;
#pragma unroll
        for (int k = 0; k < OWN - 1; k++)
            places.starts[k + 1] = __dp4a(words[k / 4], ONES >> (3 - k % 4) * 8,
                                          static_cast<uint32_t>(places.starts[k / 4 * 4]));
        places.end = from_lane(end, WARP - 1);
    }

    // A lane that has a long run reads its lengths from the input.
    __device__ void place_long_runs(const uint32_t (&words)[2], bool has_long,
                                    int64_t batch_start) {
        const uint64_t first = uint64_t{group_ - GROUPS} * GROUP + OWN * lane_index();
        const int count = has_long ? min_u64(input_.runs - first, OWN) : 0;
        const uint32_t *from = input_.lengths + first;
        uint32_t lengths[OWN];
#pragma unroll
        for (int k = 0; k < OWN; k++) {
            lengths[k] = __byte_perm(has_long ? 0 : words[k / 4], 0, 0x4440 + k % 4);
            if (k < count)
                lengths[k] = from[k];
        }
        places.set(lengths, batch_start);
    }

    const Input<uint8_t> &input_;
    uint32_t group_; // where the batch being loaded starts
    uint32_t entry_; // for the batch after it
    uint32_t lows_, highs_, around_values_[3];
    uint32_t changes_[2], last_values_ = 0;
};

} // namespace expand
