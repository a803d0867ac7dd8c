// A pass's second input, such as a mask or keys, which has COMPANION_BITS for each item of the
// first. A slice's part of it comes in the same batch of copies, from the start of its first
// sector, and stays as it arrived: companion_skew() says where it begins. The item after the
// slice's last comes too, if there is one.
#pragma once

#include "gpu/passes/slice.cuh"

constexpr int SECTOR_BITS = 8 * SECTOR_BYTES;

// The room that so many items take, at any skew.
template <class P>
__host__ __device__ constexpr int companion_bytes(int items) {
    const int sectors = (items * P::COMPANION_BITS + SECTOR_BITS - 1) / SECTOR_BITS + 1;
    return P::COMPANION_BITS ? sectors * SECTOR_BYTES : 0;
}

// The address of the slice's part, in bits. With a lead, that may lie before the companion.
template <class P, class T>
__device__ uint64_t companion_address(const P &pass, const Slice<T> &slice) {
    return 8 * reinterpret_cast<uintptr_t>(pass.companion) +
           (slice.first - pass.lead) * P::COMPANION_BITS;
}

// In bits.
template <class P, class T>
__device__ int companion_skew(const P &pass, const Slice<T> &slice) {
    return companion_address(pass, slice) % SECTOR_BITS;
}

template <class P, class T>
__device__ void start_loading_companion(const P &pass, const Slice<T> &slice) {
    const char *from =
        reinterpret_cast<const char *>(companion_address(pass, slice) / SECTOR_BITS * SECTOR_BYTES);
    char *to = static_cast<char *>(slice.companion);
    const int room = companion_bytes<P>(slice.count), own = 16 * lane_index();
    const int64_t begin = reinterpret_cast<const char *>(pass.companion) - from;
    const int64_t end = begin + ((pass.n - pass.lead) * P::COMPANION_BITS + 7) / 8;
    if (slice.is_inner && begin <= 0 && end >= room) {
#pragma unroll
        for (int at = 0; at < room; at += ROW_BYTES)
            if (at + ROW_BYTES <= room || at + own < room)
                start_copy(to + at + own, from + at + own);
    } else if (slice.count) {
        start_copying_part(to, from, begin > 0 ? begin : 0, min_u64(end, room));
    }
}
