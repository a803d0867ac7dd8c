/* The operator that this source file is being compiled for: `elem`, identity() and
 * combine(earlier, later), which is associative but need not be commutative. Code may use a
 * shortcut for an operator only where OPERATOR_IS_SUM, OPERATOR_IS_EXTREME (a minimum or a maximum)
 * or OPERATOR_IS_AFFINE says which it is. Any other is a user's (rungs_operator.h): a type of 1 to
 * 16 bytes that can only be copied and combined.
 *
 * A long running total is held as a `carry`. That is the element itself, except where the
 * operator names a wider type: an f32 running sum would stop growing at 2^24. */
#ifndef RUNGS_CORE_OPERATOR_H
#define RUNGS_CORE_OPERATOR_H

#include "core/element.h"

#ifdef RUNGS_USER_OPERATOR
RUNGS_DECLARE_OPERATOR(RUNGS_SUFFIX, elem)
/* Nothing says that it does not round, so its order of combining must not vary. */
#define OPERATOR_ROUNDS 1
#elif defined(OPERATOR_IS_SUM)
#define OPERATOR_ROUNDS ELEM_IS_FLOAT
#else
#define OPERATOR_ROUNDS 0
#endif

#if defined(OPERATOR_IS_SUM) || defined(OPERATOR_IS_EXTREME) || RUNGS_COMMUTES + 0
#define OPERATOR_COMMUTES 1
#else
#define OPERATOR_COMMUTES 0
#endif

/* A result that has no terms: the first of an exclusive scan, or an empty reduction. A float sum
 * gives +0 there, although its identity is -0. */
RUNGS_INLINE elem of_nothing(void) {
#ifdef OPERATOR_IS_SUM
    return 0;
#else
    return identity();
#endif
}

#ifdef OPERATOR_WIDE_SUM
typedef OPERATOR_WIDE_SUM carry;
RUNGS_INLINE carry combine_carries(carry earlier, carry later) {
    return earlier + later;
}
RUNGS_INLINE elem narrow(carry total) {
    return (elem)total;
}
#else
typedef elem carry;
RUNGS_INLINE carry combine_carries(carry earlier, carry later) {
    return combine(earlier, later);
}
RUNGS_INLINE elem narrow(carry total) {
    return total;
}
#endif

RUNGS_INLINE carry widen(elem value) {
    return value;
}

#endif
