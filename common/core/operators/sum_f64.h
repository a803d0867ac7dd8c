/* The sum of doubles. Included through core/operator.h. */
#include "core/elements/f64.h"

#define OPERATOR_IS_SUM 1

/* Adding +0 would turn -0 into +0. */
RUNGS_INLINE elem identity(void) {
    return -0.0;
}

RUNGS_INLINE elem combine(elem earlier, elem later) {
    return earlier + later;
}
