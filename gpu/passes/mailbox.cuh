// Passes a value between blocks without fences. Each 64-bit word holds 32 bits of the value beside
// a tag, so a reader can never pair a fresh tag with a stale value.
#pragma once

#include <cstring>

#include "gpu/runtime/launch.cuh"

constexpr uint32_t NO_MAIL = 0;

template <class T>
struct Letter {
    static constexpr int WORDS = sizeof(T) <= 4 ? 1 : (sizeof(T) + 7) / 8 * 2;
    uint64_t words[WORDS];

    // NO_MAIL also while the words are from different postings.
    __device__ uint32_t tag() const {
        uint32_t first = words[0] >> 32;
#pragma unroll
        for (int i = 1; i < WORDS; i++)
            first = words[i] >> 32 == first ? first : NO_MAIL;
        return first;
    }

    // Zero if every word has that tag.
    __device__ uint32_t difference_from_tag(uint32_t wanted) const {
        uint32_t difference = 0;
#pragma unroll
        for (uint64_t word : words)
            difference |= static_cast<uint32_t>(word >> 32) ^ wanted;
        return difference;
    }

    __device__ T value() const {
        uint32_t pieces[WORDS];
#pragma unroll
        for (int i = 0; i < WORDS; i++)
            pieces[i] = static_cast<uint32_t>(words[i]);
        T whole;
        memcpy(&whole, pieces, sizeof whole);
        return whole;
    }
};

// All zero bytes is an empty mailbox. ALIGNMENT spaces neighbours apart in an array.
template <class T, int ALIGNMENT = sizeof(Letter<T>) & -sizeof(Letter<T>)>
struct alignas(ALIGNMENT) Mailbox {
    uint64_t words[Letter<T>::WORDS];

    __device__ void post(uint32_t tag, T value) {
        uint32_t pieces[Letter<T>::WORDS] = {};
        memcpy(pieces, &value, sizeof value);
#pragma unroll
        for (int i = 0; i < Letter<T>::WORDS; i++)
            asm volatile("st.relaxed.gpu.global.u64 [%0], %1;" ::"l"(words + i),
                         "l"(static_cast<uint64_t>(tag) << 32 | pieces[i]));
    }

    // Does not wait: the thread stalls only when it first looks at the letter.
    __device__ Letter<T> peek() const {
        Letter<T> letter;
        if constexpr (Letter<T>::WORDS == 1)
            asm volatile("ld.relaxed.gpu.global.u64 %0, [%1];"
                         : "=l"(letter.words[0])
                         : "l"(words));
#pragma unroll
        for (int i = 1; i < Letter<T>::WORDS; i += 2)
            asm volatile("ld.relaxed.gpu.global.v2.u64 {%0, %1}, [%2];"
                         : "=l"(letter.words[i - 1]), "=l"(letter.words[i])
                         : "l"(words + i - 1));
        return letter;
    }
};
