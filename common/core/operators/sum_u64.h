/* The wrapping sum, which also serves i64. Included through core/operator.h. */
#include "core/elements/u64.h"

#define OPERATOR_IS_SUM 1

RUNGS_INLINE elem identity(void) {
    return 0;
}

RUNGS_INLINE elem combine(elem earlier, elem later) {
    return earlier + later;
}
