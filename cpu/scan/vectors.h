/* Scanning and reducing a vector at a time, for the AVX2 rungs and the tuned kernels alike. */
#ifndef RUNGS_CPU_SCAN_VECTORS_H
#define RUNGS_CPU_SCAN_VECTORS_H

#include "cpu/scan/lanes.h"
#include "cpu/scan/serial.h"
#include "cpu/scan/strips.h"

#if OPERATOR_HAS_LANES
#include "cpu/scan/pairs.h"

/* The total of everything before a vector. It stays in all lanes, unless it is wider than one.
 * running_lanes gives the working form, and running_add takes it. */
#ifdef OPERATOR_WIDE_SUM
typedef carry running;
#define running_of(total) (total)
#define running_total(before) (before)
#define running_lanes(before) lanes_of(narrow(before))
#define running_add(before, totals) combine_carries(before, widen(lanes_first(totals)))
#else
typedef lanes running;
#define running_of(total) to_working(lanes_of(total))
#define running_total(before) lanes_first(from_working(before))
#define running_lanes(before) (before)
#define running_add(before, totals) working_combine(before, totals)
#endif

/* The scan of one vector. Only the last step waits for the vector before, so many are in flight. */
SIMD_INLINE lanes scan_vector(lanes x, running *before, rungs_scan_kind kind) {
    lanes within = working_scan(to_working(x));
    lanes result = working_combine(running_lanes(*before),
                                   kind == RUNGS_EXCLUSIVE ? working_shift(within) : within);
    *before = running_add(*before, lanes_last(within));
    return from_working(result);
}

/* The loops take a row of vectors at a time. */
enum {
    ROW_VECTORS = 4,
    VECTOR_ROW = ROW_VECTORS * LANES,
    VECTOR_ROW_LINES = ROW_VECTORS * SIMD_BYTES / CACHE_LINE
};

SIMD_INLINE void load_row(lanes row[ROW_VECTORS], const elem *in, lookahead *ahead) {
    if (ahead)
        lookahead_lines(ahead, VECTOR_ROW_LINES);
    for (size_t i = 0; i < ROW_VECTORS; i++)
        row[i] = lanes_load(in + i * LANES);
}

SIMD_INLINE void scan_row(lanes row[ROW_VECTORS], running *before, rungs_scan_kind kind) {
#ifdef OPERATOR_IS_AFFINE
    scan_by_pairs(row, before, kind);
#else
    for (size_t i = 0; i < ROW_VECTORS; i++)
        row[i] = scan_vector(row[i], before, kind);
#endif
}

#if OPERATOR_COMMUTES
/* Each lane of a row keeps a total, which reorders the elements. A block is short enough that an
 * f32 sum loses little before it joins the carry. */
enum { BLOCK_ROWS = OPERATOR_ROUNDS ? 16 : 256 };

SIMD_INLINE lanes reduce_block(const elem *in, size_t rows, lookahead *ahead) {
    lanes totals[ROW_VECTORS], row[ROW_VECTORS];
    load_row(row, in, ahead);
    for (size_t i = 0; i < ROW_VECTORS; i++)
        totals[i] = to_working(row[i]);
#pragma GCC unroll 2
    for (size_t done = 1; done < rows; done++) {
        load_row(row, in + done * VECTOR_ROW, ahead);
        for (size_t i = 0; i < ROW_VECTORS; i++)
            totals[i] = working_combine(totals[i], to_working(row[i]));
    }
    return working_combine(working_combine(totals[0], totals[1]),
                           working_combine(totals[2], totals[3]));
}
#else
enum { BLOCK_ROWS = 2 };

SIMD_INLINE lanes reduce_block(const elem *in, size_t rows, lookahead *ahead) {
    lanes row[ROW_VECTORS], quads[BLOCK_ROWS] = {lanes_of(identity()), lanes_of(identity())};
    for (size_t i = 0; i < BLOCK_ROWS && i < rows; i++) {
        load_row(row, in + i * VECTOR_ROW, ahead);
        quads[i] = quads_of(row);
    }
    return pair_up(quads);
}
#endif

/* `ahead` may be null. */
SIMD_INLINE carry reduce_vectors(const elem *in, span part, lookahead *ahead) {
    running total = running_of(widen(identity()));
    for (size_t rows; (rows = min_u64(BLOCK_ROWS, (part.end - part.begin) / VECTOR_ROW)) > 0;
         part.begin += rows * VECTOR_ROW)
        total = running_add(total,
                            lanes_last(working_scan(reduce_block(in + part.begin, rows, ahead))));
    for (; part.begin + LANES <= part.end; part.begin += LANES)
        total =
            running_add(total, lanes_last(working_scan(to_working(lanes_load(in + part.begin)))));
    return combine_carries(running_total(total), reduce_serial(in, part));
}

#else

/* Strips prefetch for themselves. */
SIMD_INLINE carry reduce_vectors(const elem *in, span part, lookahead *ahead) {
    (void)ahead;
    carry totals[STRIPS];
    return reduce_strips(in, part, totals);
}

#endif
#endif
