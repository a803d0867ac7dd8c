/* The operator that this source file is being compiled for: `elem`, identity() and
 * combine(earlier, later), which is associative but need not be commutative.
 *
 * A long running total is held as a `carry`. That is the element itself, except where the
 * operator names a wider type: an f32 running sum would stop growing at 2^24. */
#ifndef RUNGS_CORE_OPERATOR_H
#define RUNGS_CORE_OPERATOR_H

#include "core/element.h"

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
