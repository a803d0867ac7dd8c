// Ways from a sample to its key in a block's part of the table (tables.cuh), all of them exact.
//
// `find` gives the spare key to a sample that is not the block's, and `bin` says where a key's
// total belongs.
#pragma once

#include "gpu/histogram/tables.cuh"
#include "suites/histogram/shortcuts.h"
#if ELEM_IS_FLOAT
#include "suites/histogram/ruler.h"
#endif

namespace {

struct Rules {
    binning exact;
    shortcut quick;
#if ELEM_IS_FLOAT
    ruler along = ruler_for(&exact, &quick);
#endif
};

#if ELEM_IS_FLOAT

// The same as edge_of, which it needs only where the top half of the fixed point leaves a doubt.
__device__ double quick_edge_of(const binning &rule, uint32_t k) {
    constexpr int64_t ENOUGH_BITS = int64_t{1} << 53;
    const edge_rule &edges = rule.edges;
    const __int128 least = edges.start + k * edges.step; // short by at most `bins`
    const int64_t top = least >> 64;
    const uint64_t rest = least;
    const int exponent = edges.exponent + 64;
    const bool above = rest | edges.remainder | edges.lo_dust | edges.hi_dust;
    if (k == 0 || k == rule.bins || exponent < DBL_MIN_EXP ||
        (above && (abs(top) <= ENOUGH_BITS || ~rest <= rule.bins)))
        return edge_of(&rule, k);
    return __ll2double_ru(top + above) *
           __longlong_as_double(int64_t{exponent + DBL_MAX_EXP - 1} << FRACTION_BITS);
}

__device__ elem rough_place_of(const shortcut &quick, elem sample) {
    return fma(fma(sample, quick.scale, -quick.scaled_lo), quick.bins_per_unit, quick.place_of_lo);
}

__device__ uint32_t bin_without_table(const Rules &rules, elem sample) {
    constexpr elem EPSILON = sizeof(elem) == 4 ? FLT_EPSILON : DBL_EPSILON;
    if (!(sample >= rules.quick.lo && sample < rules.quick.hi))
        return rules.exact.bins;
    const elem place = rough_place_of(rules.quick, sample), nearest = rint(place);
    if (fabs(place - nearest) > 4 * EPSILON * rules.exact.bins)
        return place;
    return nearest - (sample < rounded_up(quick_edge_of(rules.exact, nearest)));
}

// Arithmetic in the sample's own precision is good enough to find the nearest edge, and the exact
// edge, kept as in ruler.h, then says which side of it the sample is on.
class ByEdges {
  public:
    static constexpr uint32_t EDGE_BYTES = 1;
    static constexpr bool PADDED = true;
    static uint32_t keys(const Rules &rules) { return rules.exact.bins; }
    static bool are_bins(const Rules &) { return true; }

    __device__ static void prepare(const Rules &rules, const Share &share) {
#pragma unroll 1
        for (uint32_t key = threadIdx.x; key <= share.own_keys; key += Tables::THREADS) {
            const uint32_t k = share.first_key + key;
            static_cast<int8_t *>(share.edges())[padded(key)] =
                correction_of(estimated_edge(&rules.along, k + ROUNDER),
                              rounded_up(quick_edge_of(rules.exact, k)));
        }
    }

    __device__ ByEdges(const Rules &rules, const Share &share)
        : quick_(rules.quick), along_(rules.along),
          corrections_(static_cast<int8_t *>(share.edges())),
          bias_(low_bits(ROUNDER) + share.first_key), spare_(share.own_keys),
          lo_(edge(0, share.first_key + ROUNDER)),
          hi_(edge(spare_, share.first_key + spare_ + ROUNDER)) {}

    __device__ uint32_t find(elem sample) const {
        const elem rounded = rough_place_of(quick_, sample) + ROUNDER;
        const uint32_t nearest = min(low_bits(rounded) - bias_, spare_);
        const uint32_t key = nearest - (sample < edge(nearest, rounded));
        return (sample >= lo_) & (sample < hi_) ? key : spare_;
    }

    __device__ static uint32_t bin(const Rules &, uint32_t key) {
        return key;
    }

  private:
    // As row_of, for bytes.
    __device__ static uint32_t padded(uint32_t key) {
        return key + (key >> 7);
    }

    __device__ static uint32_t low_bits(elem x) {
        uint32_t bits;
        memcpy(&bits, &x, sizeof bits);
        return bits;
    }

    __device__ elem edge(uint32_t key, elem rounded) const {
        return corrected(estimated_edge(&along_, rounded), corrections_[padded(key)]);
    }

    const shortcut &quick_;
    const ruler &along_;
    const int8_t *corrections_;
    uint32_t bias_, spare_;
    elem lo_, hi_;
};

#else

// Templates, because each integer type uses only some of them.

template <class Sample>
__device__ uint32_t bin_without_table(const Rules &rules, Sample sample) {
    return bin_of(&rules.exact, sample);
}

// Where there are few values, they are counted as they are, and only their totals put into bins.
// Bytes come too fast for even a subtraction, so all 256 are counted, in a table of one part.
template <class Sample>
class ByValue {
  public:
    static constexpr uint32_t EDGE_BYTES = 0;
    static constexpr bool PADDED = sizeof(Sample) > 1;
    static uint32_t keys(const Rules &rules) {
        return BYTES ? 256 : max_u64(rules.quick.values, 1);
    }
    static bool are_bins(const Rules &rules) {
        const binning &exact = rules.exact;
        return !BYTES && exact.shift == 0 && rules.quick.values == exact.bins &&
               exact.first == static_cast<int32_t>(rules.quick.least);
    }

    __device__ static void prepare(const Rules &, const Share &) {}

    __device__ ByValue(const Rules &rules, const Share &share)
        : first_(rules.quick.least + share.first_key), spare_(share.own_keys) {}

    __device__ uint32_t find(Sample sample) const {
        return BYTES ? sample : min(static_cast<uint32_t>(sample) - first_, spare_);
    }

    __device__ static uint32_t bin(const Rules &rules, uint32_t key) {
        return bin_of(&rules.exact, static_cast<Sample>(BYTES ? key : rules.quick.least + key));
    }

  private:
    static constexpr bool BYTES = sizeof(Sample) == 1;
    uint32_t first_, spare_;
};

// For 16-bit samples in bins that are wider than 1. Where the range is half-open and has 16 bits
// too, one product with 32 bits of fraction is exact, and takes the samples outside it past the
// keys.
template <class Sample>
class ByFraction {
  public:
    static constexpr uint32_t EDGE_BYTES = 0;
    static constexpr bool PADDED = true;
    static bool suits(const binning &rule) { return rule.width <= 1 << 16 && rule.top == rule.hi; }
    static uint32_t keys(const Rules &rules) { return rules.exact.bins; }
    static bool are_bins(const Rules &) { return true; }

    __device__ static void prepare(const Rules &, const Share &) {}

    __device__ ByFraction(const Rules &rules, const Share &share)
        : step_((rules.exact.fraction + UINT32_MAX) >> 32), spare_(share.own_keys),
          at_zero_(-rules.exact.first * step_ - (int64_t{share.first_key} << 32)) {}

    __device__ uint32_t find(Sample sample) const {
        return min(static_cast<uint32_t>((uint64_t{sample} * step_ + at_zero_) >> 32), spare_);
    }

    __device__ static uint32_t bin(const Rules &, uint32_t key) { return key; }

  private:
    uint32_t step_, spare_;
    uint64_t at_zero_;
};

// For other bins that are wider than 1. The top of a closed range has a key of its own.
template <class Sample>
class ByProduct {
  public:
    static constexpr uint32_t EDGE_BYTES = 0;
    static constexpr bool PADDED = sizeof(Sample) > 2; // narrower ones leave no time for it
    static uint32_t keys(const Rules &rules) {
        return rules.exact.bins + (rules.exact.bin_of_top < rules.exact.bins);
    }
    static bool are_bins(const Rules &rules) { return keys(rules) == rules.exact.bins; }

    __device__ static void prepare(const Rules &, const Share &) {}

    __device__ ByProduct(const Rules &rules, const Share &share)
        : quick_(rules.quick), key_of_least_(quick_.bin_of_least - share.first_key),
          spare_(share.own_keys) {}

    __device__ uint32_t find(Sample sample) const {
        const uint32_t offset = static_cast<uint32_t>(sample) - quick_.least;
        const uint32_t key = min(bins_beyond_least(&quick_, offset) + key_of_least_, spare_);
        return offset <= quick_.last_offset ? key : spare_;
    }

    __device__ static uint32_t bin(const Rules &rules, uint32_t key) {
        return min(key, rules.exact.bins - 1);
    }

  private:
    const shortcut &quick_;
    uint32_t key_of_least_, spare_;
};

#endif

} // namespace
