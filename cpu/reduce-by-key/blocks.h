/* Combining the runs in a block of values, given a bit for each value that ends a run. `open` holds
 * the values since the last end, combined. The functions that write results return their bytes. */
#ifndef RUNGS_CPU_REDUCE_BY_KEY_BLOCKS_H
#define RUNGS_CPU_REDUCE_BY_KEY_BLOCKS_H

#include "cpu/scan/within_runs.h"
#include "cpu/simd/pack.h"

enum { BLOCK = 32 };

SIMD_INLINE carry extend_one_by_one(carry open, const elem *in, size_t count) {
    for (size_t i = 0; i < count; i++)
        open = combine_carries(open, widen(in[i]));
    return open;
}

SIMD_INLINE size_t reduce_one_by_one(const elem *in, size_t count, uint32_t ends, carry *open,
                                     char *to) {
    size_t done = 0, bytes = 0;
    for (; ends; ends &= ends - 1, bytes += sizeof(elem)) {
        size_t end = (size_t)__builtin_ctz(ends) + 1;
        elem result = narrow(extend_one_by_one(*open, in + done, end - done));
        memcpy(to + bytes, &result, sizeof result);
        *open = widen(identity());
        done = end;
    }
    *open = extend_one_by_one(*open, in + done, count - done);
    return bytes;
}

#if OPERATOR_HAS_LANES
#ifdef OPERATOR_WIDE_SUM

/* Only a vector's first result takes in `open`, which is wider than a lane. Choices are made by
 * indexing, since a branch on the ends would often be mispredicted. */
SIMD_INLINE size_t reduce_block(const elem *in, uint32_t all_ends, carry *open, char *to) {
    size_t bytes = 0;
    for (size_t lane = 0; lane < BLOCK; lane += LANES) {
        unsigned ends = (unsigned)bits_of_lanes(all_ends, lane, sizeof(elem));
        elem scanned[LANES + 1];
        lanes_store(scanned, scan_within_runs(lanes_load(in + lane), ends));
        scanned[LANES] = identity();
        elem first = scanned[__builtin_ctz(ends | 1U << (LANES - 1))];
        elem last = scanned[LANES - 1 + (ends >> (LANES - 1))];
        carry opens[2] = {combine_carries(*open, widen(first)), widen(last)};
        size_t packed = pack_lanes(scanned, sizeof(elem), ends, to + bytes);
        first = narrow(opens[0]);
        memcpy(to + bytes, &first, sizeof first);
        *open = opens[ends != 0];
        bytes += packed;
    }
    return bytes;
}

#else

/* A vector's first run takes in the one that was open before it. */
SIMD_INLINE size_t reduce_block(const elem *in, uint32_t ends, carry *open, char *to) {
    enum { VECTORS = BLOCK / LANES };
    lanes scanned[VECTORS], before = to_working(lanes_of(*open));
    unsigned heads[VECTORS];
    for (size_t v = 0; v < VECTORS; v++) {
        scanned[v] = to_working(lanes_load(in + v * LANES));
        heads[v] = (unsigned)bits_of_lanes(ends << 1, v * LANES, sizeof(elem));
    }
    working_scan_within_runs(scanned, heads, VECTORS);
    size_t bytes = 0;
    for (size_t v = 0; v < VECTORS; v++) {
        lanes results = from_working(working_combine(in_first_run(before, heads[v]), scanned[v]));
        bytes += pack_lanes(&results, sizeof(elem), bits_of_lanes(ends, v * LANES, sizeof(elem)),
                            to + bytes);
        before = working_combine(unless_any_head(before, heads[v]), lanes_last(scanned[v]));
    }
    *open = lanes_first(from_working(unless_any_head(before, ends >> (BLOCK - 1))));
    return bytes;
}

#endif

/* Where order does not matter, the vectors are combined first, and their lanes only once. */
SIMD_INLINE carry extend_by_block(carry open, const elem *in) {
    enum { TOGETHER = OPERATOR_COMMUTES ? BLOCK : LANES };
    for (size_t first = 0; first < BLOCK; first += TOGETHER) {
        lanes totals = to_working(lanes_load(in + first));
        for (size_t lane = LANES; lane < TOGETHER; lane += LANES)
            totals = working_combine(totals, to_working(lanes_load(in + first + lane)));
        open = combine_carries(open,
                               widen(lanes_first(from_working(lanes_last(working_scan(totals))))));
    }
    return open;
}

#else

SIMD_INLINE size_t reduce_block(const elem *in, uint32_t ends, carry *open, char *to) {
    return reduce_one_by_one(in, BLOCK, ends, open, to);
}

SIMD_INLINE carry extend_by_block(carry open, const elem *in) {
    return extend_one_by_one(open, in, BLOCK);
}

#endif
#endif
