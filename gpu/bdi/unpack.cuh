// bdi_unpack, for a warp whose 32 lines may each have a different encoding. The warp runs every
// branch that any lane takes, so all share the loads, and those of one width share the additions.
#pragma once

#include "gpu/bdi/group.cuh"

// Doubles the size of each signed item in so many words, in place.
template <int WORDS, int ITEM_BYTES>
__device__ void widen(uint32_t *words) {
    // A digit of 8 or more fills a byte with the sign of the one that it picks.
    constexpr uint32_t LOW = ITEM_BYTES == 1 ? 0x9180 : 0x9910, HIGH = LOW + 0x2222;
#pragma unroll
    for (int i = 2 * WORDS - 1; i >= 0; i--)
        asm("prmt.b32 %0, %1, 0, %2;"
            : "=r"(words[i])
            : "r"(words[i / 2]), "r"(i % 2 ? HIGH : LOW));
}

// Writes the line, and returns the sum of the record's words.
template <int SIZE>
__device__ uint32_t unpack_line(uint32_t code, const uint32_t *record, uint32_t (&line)[SIZE]) {
    if (code >= BDI_RAW)
        return frame_copy(record, line, SIZE);

    const uint32_t length = bdi_record_words(code, SIZE);
    uint32_t own[2 + SIZE] = {}, sum = 0;
#pragma unroll
    for (int i = 0; i < LONGEST_DELTA_RECORD<SIZE>; i++)
        sum += own[i] = i < length ? record[i] : 0;

    const uint32_t mask = own[BDI_MASK_AT];
    if (code <= BDI_REPEAT8) {
        bdi_repeat(own[0], own[1], SIZE, line);
    } else if (code <= BDI_B8D4) {
        uint32_t *deltas = own + bdi_deltas_at(8);
        if (code == BDI_B8D1)
            widen<SIZE / 8, 1>(deltas);
        if (code != BDI_B8D4)
            widen<SIZE / 4, 2>(deltas);
#pragma unroll
        for (int i = 0; i < SIZE / 2; i++) {
            uint64_t word = static_cast<int32_t>(deltas[i]);
            if (mask & 1u << i)
                word += frame_get(own + BDI_BASE_AT, 0, 8);
            frame_put(line, i, 8, word);
        }
    } else if (code <= BDI_B4D2) {
        uint32_t *deltas = own + bdi_deltas_at(4);
        if (code == BDI_B4D1)
            widen<SIZE / 4, 1>(deltas);
        widen<SIZE / 2, 2>(deltas);
#pragma unroll
        for (int i = 0; i < SIZE; i++)
            line[i] = mask & 1u << i ? deltas[i] + own[BDI_BASE_AT] : deltas[i];
    } else {
        uint32_t *pairs = own + bdi_deltas_at(2);
        const uint32_t base = own[BDI_BASE_AT];
        widen<SIZE / 2, 1>(pairs);
#pragma unroll
        for (int i = 0; i < SIZE; i++) {
            const uint32_t low = mask & 1u << 2 * i ? pairs[i] + base : pairs[i];
            const uint32_t high = mask & 2u << 2 * i ? pairs[i] + (base << 16) : pairs[i];
            line[i] = __byte_perm(low, high, 0x7610);
        }
    }
    return sum;
}
