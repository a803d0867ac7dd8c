// What a warp and a block do with 8-bit digits, in every rung that has them.
#pragma once

#include "gpu/device/warp.cuh"

constexpr int DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS;

// A vote on each bit leaves the lanes whose digit is the same as this lane's. In C++ this is
// `alike &= is_set ? votes : ~votes`, which compiles to nearly twice the instructions.
__device__ inline unsigned lanes_alike(unsigned digit) {
    unsigned alike = ALL_LANES;
#pragma unroll
    for (int bit = 0; bit < DIGIT_BITS; bit++) {
        unsigned agreeing;
        asm volatile("{ .reg .pred is_set; setp.ne.u32 is_set, %1, 0;"
                     "  vote.sync.ballot.b32 %0, is_set, 0xffffffff; @!is_set not.b32 %0, %0; }"
                     : "=r"(agreeing)
                     : "r"(digit & 1 << bit));
        alike &= agreeing;
    }
    return alike;
}

// Given thread d's count of digit d, the number of keys with a lower digit.
template <class T>
__device__ T sum_before(T count) {
    return block_scan<Sum<T>>(count).before;
}
