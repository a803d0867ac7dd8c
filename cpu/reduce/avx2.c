/* Each of the w lanes of several registers keeps a total of its own, and the lanes are combined
 * only now and then (reduce_block in scan/vectors.h). That reorders the elements, so an operator
 * that is not commutative combines neighbouring pairs instead.
 *
 * Work n, depth n/w. Beyond the cache, what one core can draw from memory limits it. */
#define SIMD_BYTES 32
#include "cpu/runtime/rung.h"
#include "cpu/scan/vectors.h"

SIMD static rungs_status run(const rungs_call *call) {
    carry total = reduce_vectors(call->reduce.in, (span){0, call->reduce.n}, NULL);
    *(elem *)call->reduce.out = call->reduce.n > 0 ? narrow(total) : of_nothing();
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "reduce",
    .name = "cpu/avx2",
    .variant = RUNGS_VARIANT,
    .idea = "Keep a total in each lane of several registers, and combine the lanes rarely.",
    .work = "n",
    .depth = "n/w",
    .flags = RUNGS_REPEATABLE,
    .refuses = refuses_without_avx2,
    .run = run,
};
RUNGS_REGISTER(rung)
