// What the library's sort is given. Its kernels know a key only by its width.
#pragma once

#include <type_traits>

#include "gpu/sort/digits.cuh"

namespace sorting {

// Maps a key's bits to an unsigned number in the same order. A negative float is negated as an
// integer, which puts -0 on the number of +0.
template <class Key>
struct Order {
    static constexpr Key SIGN = Key{1} << (8 * sizeof(Key) - 1);
    Key flip, negate_above;

    template <class T>
    __host__ __device__ static constexpr Order of() {
        return {std::is_signed_v<T> ? SIGN : 0, std::is_floating_point_v<T> ? SIGN - 1 : ~Key{0}};
    }

    __device__ Key operator()(Key key) const { return key > negate_above ? -key : key ^ flip; }
    __device__ Key last_key() const { return ~flip; }
    __device__ bool has_two_zeros() const { return negate_above < SIGN; }
};

// Place 0 holds the least significant digit.
__device__ inline unsigned digit_at(uint32_t number, int place) {
    return __byte_perm(number, 0, 0x4440 + place);
}

__device__ inline unsigned digit_at(uint64_t number, int place) {
    return __byte_perm(static_cast<uint32_t>(number), number >> 32, place) % DIGITS;
}

template <class Key>
struct Arrays {
    using Value = std::conditional_t<std::is_const_v<Key>, const uint32_t, uint32_t>;
    Key *keys;
    Value *values; // null for keys alone

    __device__ Arrays operator+(int64_t offset) const { return {keys + offset, values + offset}; }
};

template <class Key>
struct Job {
    Arrays<const Key> in;
    Arrays<Key> out;
    uint64_t n;
    Order<Key> order;
};

} // namespace sorting
