#include "cpu/reduce/kernel.h"

#include "cpu/scan/vectors.h"

#if OPERATOR_HAS_LANES
enum { STEP = REDUCE_BLOCK * sizeof(elem) < CACHE_LINE ? CACHE_LINE / sizeof(elem) : REDUCE_BLOCK };

SIMD static carry total_of(const elem *in, span piece, lookahead ahead) {
    running total = running_of(widen(identity()));
    for (; piece.begin + STEP <= piece.end; piece.begin += STEP) {
        for (size_t line = 0; line < STEP * sizeof(elem) / CACHE_LINE; line++)
            lookahead_step(&ahead);
        for (size_t i = 0; i < STEP; i += REDUCE_BLOCK)
            total = running_add(total, reduce_block(in + piece.begin + i));
    }
    return combine_carries(running_total(total), reduce_serial(in, piece));
}
#else
SIMD static carry total_of(const elem *in, span piece, lookahead ahead) {
    (void)ahead;
    return reduce_vectors(in, piece);
}
#endif

const reduce_kernel SIMD_NAME(TYPED(reduce_loop)) = {total_of};
