// Three ways from a sample to its key in a block's part of the table (tables.cuh). `find` returns
// false for a sample that is not the block's, and `bin` says where a key's total belongs.
#pragma once

#include "core/element.h"

#include "gpu/histogram/tables.cuh"
#include "suites/histogram/binning.h"

// Templates, because each element type uses only some of them.

// Bytes are counted as they are, and only the 256 totals are put into bins.
template <class Sample>
struct ByValue {
    __device__ ByValue(const binning &, const Tables &) {}
    __device__ bool find(Sample sample, uint32_t &key) const {
        key = sample;
        return true;
    }
    __device__ static uint32_t bin(const binning &rule, uint32_t key) { return bin_of(&rule, key); }
};

template <class Sample>
struct ByBin {
    const binning &rule;
    uint32_t first, limit;

    __device__ ByBin(const binning &whole, const Tables &tables)
        : rule(whole), first(tables.first_key()), limit(tables.own_keys()) {}
    __device__ bool find(Sample sample, uint32_t &key) const {
        key = bin_of(&rule, sample) - first;
        return key < limit;
    }
    __device__ static uint32_t bin(const binning &, uint32_t key) { return key; }
};

// Where a bin is a power of two wide, and the range lies within 32 bits.
template <class Sample>
struct ByShift {
    uint32_t first, last_offset, shift;

    static bool suits(const binning &rule) {
        return rule.shift >= 0 && rule.lo >= INT32_MIN && rule.hi - 1 <= INT32_MAX;
    }
    __device__ ByShift(const binning &rule, const Tables &tables)
        : first(rule.first + (tables.first_key() << rule.shift)),
          last_offset((tables.own_keys() << rule.shift) - 1), shift(rule.shift) {}
    __device__ bool find(Sample sample, uint32_t &key) const {
        uint32_t offset = static_cast<uint32_t>(sample) - first;
        key = offset >> shift;
        return offset <= last_offset;
    }
    __device__ static uint32_t bin(const binning &, uint32_t key) { return key; }
};
