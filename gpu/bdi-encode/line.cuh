// Choosing and packing a line's encoding, with the answers of bdi_choose and bdi_pack, for a warp
// whose 32 lines may each need a different one. The warp runs every branch that any lane takes, so
// encodings with the same width of word share their packing, and all share the stores.
#pragma once

#include "gpu/bdi/group.cuh"
#include "suites/bdi/screen.h"

// A word is raised by half the deltas' span, so that it is small if it is then below the span.
template <int WIDTH>
struct Words;

template <>
struct Words<8> {
    __device__ static uint32_t excess(uint64_t raised, uint32_t half) {
        return (static_cast<uint32_t>(raised) & -(2 * half)) | static_cast<uint32_t>(raised >> 32);
    }

    template <int SIZE>
    __device__ static bool fit(const uint32_t (&line)[SIZE], uint32_t half, uint64_t &base) {
        uint32_t from_zero[SIZE / 2], misses = 0;
        base = 0;
#pragma unroll
        for (int i = SIZE / 2 - 1; i >= 0; i--) {
            from_zero[i] = excess(frame_get(line, i, 8) + half, half);
            base = from_zero[i] ? frame_get(line, i, 8) : base;
        }
        const uint64_t lowest = base - half;
#pragma unroll
        for (int i = 0; i < SIZE / 2; i++)
            misses |= min(from_zero[i], excess(frame_get(line, i, 8) - lowest, half));
        return !misses;
    }

    template <int SIZE>
    __device__ static uint32_t deltas(const uint32_t (&line)[SIZE], uint32_t half, uint64_t base,
                                      uint32_t *deltas) {
        uint32_t mask = 0;
#pragma unroll
        for (int i = 0; i < SIZE / 2; i++) {
            deltas[i] = line[2 * i];
            if (excess(frame_get(line, i, 8) + half, half))
                deltas[i] -= static_cast<uint32_t>(base), mask += 1u << i;
        }
        return mask;
    }
};

template <>
struct Words<4> {
    template <int SIZE>
    __device__ static bool fit(const uint32_t (&line)[SIZE], uint32_t half, uint64_t &base) {
        uint32_t first = 0, distances = 0;
#pragma unroll
        for (int i = SIZE - 1; i >= 0; i--)
            first = line[i] + half < 2 * half ? first : line[i];
#pragma unroll
        for (int i = 0; i < SIZE; i++)
            distances |= __viaddmin_u32(line[i], half - first, line[i] + half);
        base = first;
        return distances < 2 * half;
    }

    template <int SIZE>
    __device__ static uint32_t deltas(const uint32_t (&line)[SIZE], uint32_t half, uint32_t base,
                                      uint32_t *deltas) {
        uint32_t mask = 0;
#pragma unroll
        for (int i = 0; i < SIZE; i++) {
            deltas[i] = line[i];
            if (line[i] + half >= 2 * half)
                deltas[i] -= base, mask += 1u << i;
        }
        return mask;
    }
};

// Two to a register, and only ever with deltas of one byte.
template <>
struct Words<2> {
    static constexpr uint32_t BOTH = 0x00010001, HIGH_BYTES = 0xff00 * BOTH;

    // Zero for a small word, in which each bit of the high byte equals the bit below. Raising the
    // pair by __vadd2 would be shorter, but CUDA 13.0 can compile that wrongly for Hopper.
    __device__ static uint32_t excess(uint32_t pair) { return (pair ^ pair << 1) & HIGH_BYTES; }

    template <int SIZE>
    __device__ static bool fit(const uint32_t (&line)[SIZE], uint32_t half, uint64_t &base) {
        uint32_t pair = 0, distances = 0;
#pragma unroll
        for (int i = SIZE - 1; i >= 0; i--)
            pair = excess(line[i]) ? line[i] : pair;
        const uint32_t first = bdi_is_small(pair, 2, 1) ? pair >> 16 : pair & 0xffff;
        const uint32_t rebase = (half - first) % 0x10000 * BOTH;
#pragma unroll
        for (int i = 0; i < SIZE; i++)
            distances |= __viaddmin_u16x2(line[i], rebase, excess(line[i]));
        base = first;
        return !(distances & HIGH_BYTES);
    }

    // Packs the deltas too.
    template <int SIZE>
    __device__ static uint32_t deltas(const uint32_t (&line)[SIZE], uint32_t base,
                                      uint32_t *packed) {
        uint32_t masks[2] = {}, pairs[SIZE];
#pragma unroll
        for (int i = 0; i < SIZE; i++) {
            const uint32_t uses_base = __vminu2(excess(line[i]), BOTH);
            pairs[i] = (line[i] & ~HIGH_BYTES) + uses_base * (-base % 256);
            masks[i / 8] += uses_base << i % 8 * 2;
        }
#pragma unroll
        for (int i = 0; i < SIZE / 2; i++)
            packed[i] = __byte_perm(pairs[2 * i], pairs[2 * i + 1], 0x6420);
        return __byte_perm(masks[0] | masks[0] >> 15, masks[1] | masks[1] >> 15, 0x5410);
    }
};

struct Choice {
    uint32_t code;
    uint64_t base;
};

template <int SIZE>
__device__ Choice choose_encoding(const uint32_t (&line)[SIZE]) {
    if (bdi_repeats(line, SIZE))
        return line[0] | line[1] ? Choice{BDI_REPEAT8} : Choice{BDI_ZEROS};
    const bool one_byte_may_fit = bdi_may_fit(line, SIZE, 1);
    uint64_t base;
#define BDI_TRY(code, width, delta)                                                                \
    if (((delta) == 1 ? one_byte_may_fit : (delta) > 2 || bdi_may_fit(line, SIZE, 2)) &&           \
        Words<width>::fit(line, 1u << (8 * (delta)-1), base))                                      \
        return {code, base};
    BDI_DELTA_CODES(BDI_TRY)
#undef BDI_TRY
    return {BDI_RAW};
}

// Keeps the low half of each item in so many words, and leaves zeros after them.
template <int WORDS, int ITEM_BYTES>
__device__ void halve(uint32_t *words) {
    constexpr uint32_t LOW_HALVES = ITEM_BYTES == 4 ? 0x5410 : 0x6420;
#pragma unroll
    for (int i = 0; i < WORDS; i++)
        words[i] = i < WORDS / 2 ? __byte_perm(words[2 * i], words[2 * i + 1], LOW_HALVES) : 0;
}

// Writes the record, and returns the sum of its words.
template <int SIZE>
__device__ uint32_t pack_line(Choice choice, const uint32_t (&line)[SIZE], uint32_t *record) {
    const uint32_t code = choice.code, base = static_cast<uint32_t>(choice.base);
    if (code == BDI_RAW)
        return frame_copy(line, record, SIZE);

    uint32_t own[2 + SIZE] = {0, base};
    if (code <= BDI_REPEAT8) {
        own[0] = line[0], own[1] = line[1];
    } else if (code <= BDI_B8D4) {
        const int bytes = 1 << (code - BDI_B8D1);
        own[BDI_MASK_AT] = Words<8>::deltas(line, 1u << (8 * bytes - 1), choice.base, own + 3);
        own[BDI_BASE_AT + 1] = choice.base >> 32;
        if (bytes < 4)
            halve<SIZE / 2, 4>(own + 3);
        if (bytes < 2)
            halve<SIZE / 4, 2>(own + 3);
    } else if (code <= BDI_B4D2) {
        const int bytes = code == BDI_B4D1 ? 1 : 2;
        own[BDI_MASK_AT] = Words<4>::deltas(line, 1u << (8 * bytes - 1), base, own + 2);
        halve<SIZE, 4>(own + 2);
        if (bytes < 2)
            halve<SIZE / 2, 2>(own + 2);
    } else {
        own[BDI_MASK_AT] = Words<2>::deltas(line, base, own + 2);
    }
    const uint32_t length = bdi_record_words(code, SIZE);
    uint32_t sum = 0;
#pragma unroll
    for (int i = 0; i < LONGEST_DELTA_RECORD<SIZE>; i++) {
        sum += own[i];
        if (i < length)
            record[i] = own[i];
    }
    return sum;
}
