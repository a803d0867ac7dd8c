// A group of 32 lines belongs to one warp, and lane i answers for line i.
#pragma once

#include "core/bdi_stream.h"
#include "gpu/device/vector.cuh"

static_assert(BDI_GROUP_LINES == WARP);

// The instance of a template for a line of that many bytes. Its argument is the words in a line.
#define FOR_LINE(name, line) ((line) == 64 ? name<16> : name<8>)

template <int SIZE>
constexpr int LONGEST_DELTA_RECORD = BDI_BASE_AT + 2 + SIZE / 2;

using WordSum = Sum<uint32_t>;

__device__ inline uint64_t group_index() {
    return thread_index() / WARP;
}

__device__ inline uint64_t first_byte_of(uint64_t group, int line, int size) {
    return (group * BDI_GROUP_LINES + line) * 4 * size;
}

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
