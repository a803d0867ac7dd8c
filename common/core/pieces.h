/* A reference shares a long input among the cores in two trips: one to total each piece, and one to
 * write its part of the answer, given the total before it. */
#ifndef RUNGS_CORE_PIECES_H
#define RUNGS_CORE_PIECES_H

#include "core/portable.h"

enum { MOST_PIECES = 64 };

/* A short input is one piece, so that `check` holds the rungs to the plain loop. */
static inline int pieces_of(uint64_t n) {
    return n < 1 << 23 ? 1 : MOST_PIECES;
}

/* A multiple of 1,024, or n. */
static inline uint64_t piece_start(uint64_t n, int piece) {
    return min_u64(n, round_up(ceil_div(n, (uint64_t)pieces_of(n)), 1024) * (uint64_t)piece);
}

#endif
