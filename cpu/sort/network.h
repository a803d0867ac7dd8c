/* Sorts a few vectors in registers, with a bitonic network (Batcher, 1968). The keys are numbered
 * down the rows first and across the lanes second, so that most steps compare whole rows and need
 * no shuffle. Every loop is unrolled, since `count` is a constant power of two. */
#ifndef RUNGS_CPU_SORT_NETWORK_H
#define RUNGS_CPU_SORT_NETWORK_H

#include "cpu/sort/lanes.h"

enum { MOST_ROWS = 16 };

/* Orders each row with the one whose number differs in these bits. */
SIMD_INLINE void order_rows(lanes *rows, int count, int bits) {
    UNROLLED for (int row = 0; row < count; row++) {
        lanes a = rows[row], b = rows[row ^ bits];
        if (row < (row ^ bits)) {
            rows[row] = lesser(a, b);
            rows[row ^ bits] = greater(a, b);
        }
    }
}

/* The last steps of a merge, which sort each bitonic run of 2^levels rows. */
SIMD_INLINE void finish_merge(lanes *rows, int count, int levels) {
    UNROLLED for (int level = levels - 1; level >= 0; level--) order_rows(rows, count, 1 << level);
}

/* Merges each sorted run of 2^level columns with its neighbour. */
SIMD_INLINE void merge_columns(lanes *rows, int count, int level) {
    int mirror = (2 << level) - 1;
    UNROLLED for (int row = 0; row < (count + 1) / 2; row++) {
        lanes a = rows[row], b = rows[count - 1 - row];
        rows[row] = greater_where(1 << level, a, swap_lanes(b, mirror));
        rows[count - 1 - row] = greater_where(1 << level, b, swap_lanes(a, mirror));
    }
    UNROLLED for (int lower = level - 1; lower >= 0; lower--) {
        UNROLLED for (int row = 0; row < count; row++) rows[row] =
            greater_where(1 << lower, rows[row], swap_lanes(rows[row], 1 << lower));
    }
    finish_merge(rows, count, __builtin_ctz((unsigned)count));
}

SIMD_INLINE void sort_rows(lanes *rows, int count) {
    int levels = __builtin_ctz((unsigned)count);
    UNROLLED for (int level = 0; level < levels; level++) {
        order_rows(rows, count, (2 << level) - 1);
        finish_merge(rows, count, level);
    }
    UNROLLED for (int level = 0; level < __builtin_ctz(LANES); level++)
        merge_columns(rows, count, level);
    /* Perfect shuffles turn the columns into rows. */
    UNROLLED for (int level = 0; level < levels; level++) {
        lanes mixed[MOST_ROWS];
        UNROLLED for (int row = 0; row < count; row++) mixed[row] =
            interleave(rows[row / 2], rows[row / 2 + count / 2], row % 2);
        UNROLLED for (int row = 0; row < count; row++) rows[row] = mixed[row];
    }
}

/* For n keys that need more than half of `count` rows. */
SIMD_INLINE void sort_in_rows(elem *keys, uint64_t n, int count) {
    lanes rows[MOST_ROWS];
    UNROLLED for (int row = 0; row < count; row++) {
        uint64_t first = min_u64(n, (uint64_t)row * LANES);
        rows[row] = row < count / 2
                        ? load_lanes(keys + row * LANES)
                        : load_first(keys + first, min_u64(n - first, LANES), LAST_RANK);
    }
    sort_rows(rows, count);
    UNROLLED for (int row = 0; row < count; row++) {
        uint64_t first = min_u64(n, (uint64_t)row * LANES);
        if (row < count / 2)
            store_lanes(keys + row * LANES, rows[row]);
        else
            store_first(keys + first, min_u64(n - first, LANES), rows[row]);
    }
}

#endif
