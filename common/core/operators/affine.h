/* Composition of maps x -> a * x + b. It is not commutative, so it exposes swapped operands.
 * Included through core/operator.h. */
typedef rungs_affine elem;
#define ELEM_IS_FLOAT 0

#define OPERATOR_IS_AFFINE 1

RUNGS_INLINE elem identity(void) {
    elem unchanged = {1, 0};
    return unchanged;
}

RUNGS_INLINE elem combine(elem earlier, elem later) {
    elem both = {later.a * earlier.a, later.a * earlier.b + later.b};
    return both;
}
