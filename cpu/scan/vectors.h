/* Scanning and reducing a vector at a time, for the AVX2 rungs and the tuned kernels alike. */
#ifndef RUNGS_CPU_SCAN_VECTORS_H
#define RUNGS_CPU_SCAN_VECTORS_H

#include "cpu/scan/lanes.h"
#include "cpu/scan/serial.h"
#include "cpu/scan/strips.h"

#if OPERATOR_HAS_LANES

/* The total of everything before a vector. It stays in all lanes, unless it is wider than one. */
#ifdef OPERATOR_WIDE_SUM
typedef carry running;
#define running_of(total) (total)
#define running_total(before) (before)
#define running_lanes(before) lanes_of(narrow(before))
#define running_add(before, totals) combine_carries(before, widen(lanes_first(totals)))
#else
typedef lanes running;
#define running_of(total) lanes_of(total)
#define running_total(before) lanes_first(before)
#define running_lanes(before) (before)
#define running_add(before, totals) lanes_combine(before, totals)
#endif

/* The scan of one vector. Only the last step waits for the vector before, so many are in flight. */
SIMD_INLINE lanes scan_vector(lanes x, running *before, rungs_scan_kind kind) {
    lanes within = lanes_scan(x);
    lanes result = lanes_combine(running_lanes(*before),
                                 kind == RUNGS_EXCLUSIVE ? lanes_shift(within) : within);
    *before = running_add(*before, lanes_last(within));
    return result;
}

/* Lanes gather every LANES-th element, which reorders them. A block is short enough that an f32
 * sum loses little before it joins the carry. */
#if !OPERATOR_COMMUTES
enum { REDUCE_CHAINS = 1, REDUCE_ROWS = 1 };
#else
enum { REDUCE_CHAINS = 4, REDUCE_ROWS = 16 };
#endif
enum { REDUCE_BLOCK = REDUCE_ROWS * REDUCE_CHAINS * LANES };

SIMD_INLINE lanes reduce_block(const elem *in) {
    lanes chains[REDUCE_CHAINS];
    for (size_t chain = 0; chain < REDUCE_CHAINS; chain++)
        chains[chain] = lanes_load(in + chain * LANES);
    for (size_t row = 1; row < REDUCE_ROWS; row++)
        for (size_t chain = 0; chain < REDUCE_CHAINS; chain++)
            chains[chain] = lanes_combine(chains[chain],
                                          lanes_load(in + (row * REDUCE_CHAINS + chain) * LANES));
    for (size_t chain = 1; chain < REDUCE_CHAINS; chain++)
        chains[0] = lanes_combine(chains[0], chains[chain]);
    return lanes_last(lanes_scan(chains[0]));
}

SIMD_INLINE carry reduce_vectors(const elem *in, span part) {
    running total = running_of(widen(identity()));
    for (; part.begin + REDUCE_BLOCK <= part.end; part.begin += REDUCE_BLOCK)
        total = running_add(total, reduce_block(in + part.begin));
    return combine_carries(running_total(total), reduce_serial(in, part));
}

#else

SIMD_INLINE carry reduce_vectors(const elem *in, span part) {
    carry totals[STRIPS];
    return reduce_strips(in, part, totals);
}

#endif
#endif
