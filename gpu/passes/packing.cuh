// For a pass that packs what it keeps at the front of its slice, and later writes that out.
#pragma once

#include "gpu/passes/slice.cuh"

// Puts those of a lane's items whose bits are set side by side.
template <class T, int COUNT>
__device__ void store_kept(T *to, const T (&items)[COUNT], uint32_t keepers) {
#pragma unroll
    for (int k = 0; k < COUNT; k++)
        if (keepers >> k & 1)
            *to++ = items[k];
}

// Writes any number of items from an aligned place in shared memory. It starts a few lanes early,
// so that each of the warp's stores is an aligned line.
template <class T>
__device__ void store_items(T *out, const T *items, int count) {
    constexpr int TOGETHER = 4;
    using Word = std::conditional_t<alignof(T) >= 8, uint64_t, uint32_t>;
    const int bytes = count * sizeof(T),
              early = reinterpret_cast<uintptr_t>(out) % CACHE_LINE_BYTES;
    const int own = lane_index() * static_cast<int>(sizeof(Word)) - early;
    const Word *from = reinterpret_cast<const Word *>(items) + (own >> (sizeof(Word) == 8 ? 3 : 2));
    Word *to = reinterpret_cast<Word *>(reinterpret_cast<char *>(out) + own);
    // A word may start at any byte below this one.
    const unsigned limit = max(bytes + 1 - static_cast<int>(sizeof(Word)), 0);
    __syncwarp();
#pragma unroll 1
    for (int done = 0; done - early < bytes; done += TOGETHER * WARP * sizeof(Word)) {
        auto exists = [&](int k) {
            return static_cast<unsigned>(own + done + k * WARP * sizeof(Word)) < limit;
        };
        Word words[TOGETHER];
#pragma unroll
        for (int k = 0; k < TOGETHER; k++)
            if (exists(k))
                words[k] = alignof(T) >= 4
                               ? from[k * WARP]
                               : __funnelshift_r(from[k * WARP], from[k * WARP + (early % 4 != 0)],
                                                 8 * own);
#pragma unroll
        for (int k = 0; k < TOGETHER; k++)
            if (exists(k))
                to[k * WARP] = words[k];
        from += TOGETHER * WARP;
        to += TOGETHER * WARP;
    }
    if (alignof(T) < 4)
        copy_ragged_ends<4>(reinterpret_cast<char *>(out), reinterpret_cast<const char *>(items), 0,
                            bytes, own);
}
