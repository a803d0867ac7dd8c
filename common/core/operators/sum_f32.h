/* The sum of floats. Included through core/operator.h. */
#include "core/elements/f32.h"

#define OPERATOR_IS_SUM 1
#define OPERATOR_WIDE_SUM double

/* Adding +0 would turn -0 into +0. */
RUNGS_INLINE elem identity(void) {
    return -0.0F;
}

RUNGS_INLINE elem combine(elem earlier, elem later) {
    return earlier + later;
}
