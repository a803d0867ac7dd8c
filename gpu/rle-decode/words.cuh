// The tuned decoder (expand.cuh) handles narrow items several to a register.
#pragma once

#include "gpu/device/vector.cuh"

namespace expand {

template <class T>
using Word = std::conditional_t<sizeof(T) == 8, uint64_t, uint32_t>;

template <class T>
constexpr int IN_WORD = sizeof(Word<T>) / sizeof(T);

// One of a word's items, in all of them.
template <class T>
__device__ Word<T> spread(Word<T> word, int item) {
    if constexpr (IN_WORD<T> == 1)
        return word;
    else
        return __byte_perm(word, 0, sizeof(T) == 1 ? 0x1111 * item : 0x1010 + 0x2222 * item);
}

// Moves a word's items up by so many, modulo IN_WORD, and brings in zeros.
template <class T>
__device__ Word<T> shift_up(Word<T> word, unsigned items) {
    if constexpr (IN_WORD<T> == 1)
        return word;
    else
        return __funnelshift_l(0, word, 8 * sizeof(T) * items); // which counts modulo a word
}

// Drops a word's first item, and appends the last one of another.
template <class T>
__device__ Word<T> append_last(Word<T> word, Word<T> other) {
    if constexpr (IN_WORD<T> == 1)
        return other;
    else
        return __byte_perm(word, other, sizeof(T) == 1 ? 0x7321 : 0x7632);
}

} // namespace expand
