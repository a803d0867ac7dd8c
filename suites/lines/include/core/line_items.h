/* Numbers within the 32-bit words of a cache line or of a stream, for CPU and GPU. */
#ifndef RUNGS_CORE_LINE_ITEMS_H
#define RUNGS_CORE_LINE_ITEMS_H

#include "core/portable.h"

#ifdef __CUDACC__
#define FRAME_INLINE RUNGS_INLINE
#else
#define FRAME_INLINE RUNGS_INLINE __attribute__((always_inline))
#endif

#ifdef __CUDA_ARCH__
#define FRAME_UNROLL _Pragma("unroll")
#else
#define FRAME_UNROLL
#endif

enum { FRAME_MAX_LINE_WORDS = 16 };

FRAME_INLINE uint64_t frame_low_bytes(uint64_t value, int bytes) {
    return bytes == 8 ? value : value & ((UINT64_C(1) << 8 * bytes) - 1);
}

/* Item `index` of an array of little-endian numbers of `bytes` bytes. */
FRAME_INLINE uint64_t frame_get(const uint32_t *words, int index, int bytes) {
    const uint32_t *at = words + index * bytes / 4;
    if (bytes == 8)
        return (uint64_t)at[1] << 32 | at[0];
    return frame_low_bytes(*at >> index * bytes % 4 * 8, bytes);
}

/* Items must be put in order: the first in each word clears the rest of it. */
FRAME_INLINE void frame_put(uint32_t *words, int index, int bytes, uint64_t value) {
    uint32_t *at = words + index * bytes / 4;
    int shift = index * bytes % 4 * 8;
    *at = (shift ? *at : 0) | (uint32_t)frame_low_bytes(value, bytes) << shift;
    if (bytes == 8)
        at[1] = (uint32_t)(value >> 32);
}

/* Returns the sum of the words, which is their part in the group's checksum. */
FRAME_INLINE uint32_t frame_copy(const uint32_t *from, uint32_t *to, int count) {
    uint32_t sum = 0;
    FRAME_UNROLL
    for (int i = 0; i < count; i++)
        sum += to[i] = from[i];
    return sum;
}

#endif
