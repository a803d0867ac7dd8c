// A group of 32 lines belongs to one warp, and lane i answers for line i. The kernels here serve
// any line codec, given a struct that says what one lane does with its line:
//
//   struct Codec {
//       static constexpr uint32_t MAGIC, LAST_CODE;
//       static constexpr int SIZE;  // the words in a line
//       static constexpr int REACH; // the words from a record's start that unpack() may look at
//       static uint32_t record_words(uint32_t code);
//
//       struct Choice { uint32_t code; ... };
//       static constexpr int SPARE_WORDS;                 // in shared memory, 32 words apart
//       static Choice choose(line, spare);                // which may change the line, for pack()
//       static uint32_t pack(choice, line, record);       // returns the sum of the record's words
//       static Unpacked unpack(code, record, line);
//   };
#pragma once

#include "core/line_frame.h"
#include "gpu/device/vector.cuh"

static_assert(FRAME_GROUP_LINES == WARP);

struct Unpacked {
    uint32_t sum; // of the record's words
    bool sound = true;
};

using WordSum = Sum<uint32_t>;

__device__ inline uint64_t group_index() {
    return thread_index() / WARP;
}

__device__ inline uint64_t first_byte_of(uint64_t group, int line, int size) {
    return (group * FRAME_GROUP_LINES + line) * 4 * size;
}
