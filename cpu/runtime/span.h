/* Stretches of an array, and ways to cut one up. */
#ifndef RUNGS_CPU_SPAN_H
#define RUNGS_CPU_SPAN_H

#include "core/portable.h"
#include "cpu/runtime/tuning.h"

enum { PAGE_BYTES = 4096, PAGE_GROUP_BYTES = PREFETCH_PAGES * PAGE_BYTES };

typedef struct span {
    uint64_t begin, end;
} span;

/* Piece `index` when [0, n) is cut every `size` elements. Those past the end are empty. */
static inline span span_piece(uint64_t n, uint64_t size, uint64_t index) {
    span piece = {min_u64(n, index * size), min_u64(n, (index + 1) * size)};
    return piece;
}

/* One of `parts` even shares. They start at multiples of 64 elements, to keep vectors whole. */
static inline span span_share(uint64_t n, int part, int parts) {
    return span_piece(n, round_up(ceil_div(n, (uint64_t)parts), 64), (uint64_t)part);
}

/* Replaces each part's count with the sum of those before it, and returns the sum of all. */
static inline uint64_t offsets_from_counts(uint64_t *counts, int parts) {
    uint64_t sum = 0;
    for (int part = 0; part < parts; part++) {
        uint64_t count = counts[part];
        counts[part] = sum;
        sum = count > UINT64_MAX - sum ? UINT64_MAX : sum + count;
    }
    return sum;
}

/* The size of chunk for an input of `bytes`: less than CHUNK_BYTES where there would be too few to
 * share out. It ignores the number of threads, so that float sums do not depend on that. */
static inline uint64_t chunk_bytes_for(uint64_t bytes) {
    return min_u64(CHUNK_BYTES, round_up(bytes / 128 + 1, max_u64(PAGE_GROUP_BYTES, 16 << 10)));
}

#endif
