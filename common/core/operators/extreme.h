/* What the minima and maxima share. Each names its element type and OPERATOR_IS_MIN or
 * OPERATOR_IS_MAX, and then includes this.
 *
 * Every element has a strength, an unsigned number that no other shares, and the stronger wins. So
 * a result is one of the inputs, bit for bit, whatever the order of combining and the
 * floating-point mode. A kernel that combines an element many times may convert it once. */
#include <string.h>

#include "rungs.h"
#include "rungs_cuda.h"

#define OPERATOR_IS_EXTREME 1

#if ELEM_BITS == 64
typedef uint64_t strength;
#else
typedef uint32_t strength;
#endif

#define STRENGTH_TOP ((strength)1 << (ELEM_BITS - 1))
#ifdef OPERATOR_IS_MIN
#define STRENGTH_FLIP (~(strength)0)
#else
#define STRENGTH_FLIP ((strength)0)
#endif

/* From an element's bits to its strength, and back. As macros, they serve vectors too. */
#if ELEM_IS_FLOAT
/* Sign and magnitude become IEEE's total order, where -0 is below +0 and each end has its NaNs.
 * Subtracting the number of those at the weak end then wraps them round to the strong one. */
#define NANS_OF_A_SIGN (((strength)1 << (ELEM_BITS == 64 ? 52 : 23)) - 1)
#define FLIP_IF_NEGATIVE(bits) ((bits) ^ (-((bits) >> (ELEM_BITS - 1)) >> 1))
#define TO_STRENGTH(bits)                                                                          \
    ((FLIP_IF_NEGATIVE(bits) ^ (STRENGTH_TOP ^ STRENGTH_FLIP)) - NANS_OF_A_SIGN)
#define FROM_STRENGTH(strong)                                                                      \
    FLIP_IF_NEGATIVE(((strong) + NANS_OF_A_SIGN) ^ (STRENGTH_TOP ^ STRENGTH_FLIP))
#else
#define TO_STRENGTH(bits) ((bits) ^ (ELEM_IS_SIGNED * STRENGTH_TOP ^ STRENGTH_FLIP))
#define FROM_STRENGTH(strong) TO_STRENGTH(strong)
#endif

RUNGS_INLINE strength strength_of(elem value) {
    strength bits;
    memcpy(&bits, &value, sizeof bits);
    return TO_STRENGTH(bits);
}

RUNGS_INLINE elem with_strength(strength strong) {
    strength bits = FROM_STRENGTH(strong);
    elem value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

RUNGS_INLINE elem identity(void) {
    return with_strength(0);
}

RUNGS_INLINE elem combine(elem earlier, elem later) {
#if ELEM_IS_FLOAT
    return strength_of(earlier) > strength_of(later) ? earlier : later;
#elif defined(OPERATOR_IS_MIN)
    return earlier < later ? earlier : later;
#else
    return earlier > later ? earlier : later;
#endif
}
