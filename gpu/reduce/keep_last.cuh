// CUB's and Thrust's reductions reorder their operands, but their scans do not. So for an operator
// that does not commute, the baselines scan into this iterator, which drops all but the last
// result.
#pragma once

#include <iterator>

#include "core/operator.h"

namespace {

struct KeepLast {
    using iterator_category = std::random_access_iterator_tag;
    using difference_type = std::ptrdiff_t;
    using value_type = elem;
    using pointer = void;

    struct reference {
        elem *to;
        __host__ __device__ void operator=(elem value) const {
            if (to)
                *to = value;
        }
    };

    elem *out;
    difference_type last; // how far ahead it is

    __host__ __device__ reference operator[](difference_type i) const {
        return {i == last ? out : nullptr};
    }
    __host__ __device__ reference operator*() const { return (*this)[0]; }
    __host__ __device__ KeepLast operator+(difference_type i) const { return {out, last - i}; }
    __host__ __device__ KeepLast &operator++() { return *this = *this + 1; }
};

} // namespace
