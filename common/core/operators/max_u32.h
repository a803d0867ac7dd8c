/* The maximum. Included through core/operator.h. */
#include "core/elements/u32.h"

#define OPERATOR_IS_MAX 1

RUNGS_INLINE elem identity(void) {
    return 0;
}

RUNGS_INLINE elem combine(elem earlier, elem later) {
    return earlier > later ? earlier : later;
}
