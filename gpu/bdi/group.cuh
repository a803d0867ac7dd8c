// What the kernels of BDI share.
#pragma once

#include "core/bdi_stream.h"
#include "gpu/lines/group.cuh"

// The instance of a template for a line of that many bytes. Its argument is the words in a line.
#define FOR_LINE(name, line) ((line) == 64 ? name<16> : name<8>)

template <int SIZE>
constexpr int LONGEST_DELTA_RECORD = BDI_BASE_AT + 2 + SIZE / 2;

// BDI as a codec of gpu/lines/group.cuh, but for the functions that an encoder or a decoder adds.
template <int WORDS>
struct Bdi {
    static constexpr uint32_t MAGIC = BDI_MAGIC, LAST_CODE = BDI_RAW;
    static constexpr int SIZE = WORDS, REACH = SIZE;

    __device__ static uint32_t record_words(uint32_t code) { return bdi_record_words(code, SIZE); }
};

// The bytes in a word and in a delta, or zeros for an encoding that has no deltas.
struct DeltaShape {
    int width, delta;
};

__device__ inline DeltaShape shape_of(uint32_t code) {
    switch (code) {
#define BDI_CASE(code, width, delta)                                                               \
    case code:                                                                                     \
        return {width, delta};
        BDI_DELTA_CODES(BDI_CASE)
#undef BDI_CASE
    default:
        return {0, 0};
    }
}
