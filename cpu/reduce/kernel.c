#include "cpu/reduce/kernel.h"

#include "cpu/scan/vectors.h"

/* Prefetching slows a loop whose input is in the cache already, as a small one may well be. */
SIMD static carry total_of(const elem *in, span piece, bool from_memory) {
    if (!from_memory || !OPERATOR_HAS_LANES)
        return reduce_vectors(in, piece, NULL);
    lookahead ahead = lookahead_within(in, piece, sizeof(elem));
    return reduce_vectors(in, piece, &ahead);
}

const reduce_kernel SIMD_NAME(TYPED(reduce_loop)) = {total_of};
